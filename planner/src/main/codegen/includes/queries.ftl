<#-- The clauses of a query that differ from Calcite's. Inherited productions call these by their names. -->

SqlNode QueryOrExpr(ExprContext context) :
{
    int mark = probes.enter();
    SqlNodeList with = null;
    SqlNode e;
}
{
    [ with = WithList() ] e = LeafQueryOrExpr(context) e = SetOperations(e, context)
    { probes.leave(mark); return addWith(with, e); }
}

SqlNode LeafQuery(ExprContext context) :
{
    SqlNode e;
}
{
    { checkQueryExpression(context); }
    ( e = SqlSelect() | e = TableConstructor() | e = ExplicitTable(getPos()) | e = PivotQuery() | e = UnpivotQuery() )
    { return e; }
}

/** Parses the operations, if any, that follow a query. */
SqlNode SetOperations(SqlNode first, ExprContext context) :
{
    SetChains chain = null;
    SqlOperator operator;
    SqlNode next;
}
{
    (
        operator = BinaryQueryOperator()
        {
            if (!first.isA(SqlKind.QUERY)) {
                throw syntaxError(token);
            }
            checkQueryExpression(context);
            chain = chain == null ? new SetChains(first) : chain;
        }
        [
            LOOKAHEAD({ at(1, BY) && at(2, "name") && operator.getKind() == SqlKind.UNION }) <BY> <IDENTIFIER>
            { operator = operator == SqlStdOperatorTable.UNION ? SetChains.UNION_BY_NAME : SetChains.UNION_ALL_BY_NAME; }
        ]
        next = LeafQueryOrExpr(ExprContext.ACCEPT_QUERY) { chain.add(operator, next); }
    )*
    { return chain == null ? first : chain.build(); }
}

/** As in DuckDB, FROM may come first, and the select list is then optional. */
SqlSelect SqlSelect() :
{
    SqlParserPos place;
    List<SqlNode> keywords = new ArrayList<SqlNode>();
    List<SqlNode> items = new ArrayList<SqlNode>();
    SqlNodeList distinctOn = null;
    SqlNode from = null;
    SqlNode where = null;
    SqlNodeList groups = null;
    SqlNode having = null;
    SqlNodeList windows = null;
    SqlNode qualify = null;
}
{
    { place = place(getToken(1)); }
    (
        distinctOn = SelectList(keywords, items)
        [ <INTO> { refuse("SELECT INTO"); } ]
        [ <FROM> from = FromClause() ]
    |   <FROM> from = FromClause()
        ( distinctOn = SelectList(keywords, items) | { items.add(SqlIdentifier.star(place)); } )
    )
    [ <WHERE> where = Condition("WHERE") ]
    [ groups = GroupBy() ]
    [ <HAVING> having = Condition("HAVING") ]
    [ windows = Window() ]
    [ <QUALIFY> qualify = Condition("QUALIFY") ]
    [ LOOKAHEAD({ from != null && at(1, USING) && at(2, "sample") }) <USING> <IDENTIFIER> from = Sample(from) ]
    {
        SqlSelect select = new SqlSelect(place, new SqlNodeList(keywords, place), new SqlNodeList(items, place), from, where,
                groups, having, windows, qualify, null, null, null, null);
        return distinctOn == null ? select : new DistinctOn(select, distinctOn);
    }
}

/** Returns the keys of DISTINCT ON, or null. The list may end in a comma, and be empty where EXISTS ignores it. */
SqlNodeList SelectList(List<SqlNode> keywords, List<SqlNode> items) :
{
    boolean ignored = getToken(1) == ignoredList;
    SqlNodeList distinctOn = null;
}
{
    <SELECT>
    [
        <ALL>
    |   <DISTINCT> { keywords.add(SqlSelectKeyword.DISTINCT.symbol(getPos())); }
        [ <ON> <LPAREN> distinctOn = ExpressionCommaList(span(), ExprContext.ACCEPT_SUB_QUERY) <RPAREN> ]
    ]
    (
        LOOKAHEAD({ ignored && at(1, FROM) }) { items.add(Nodes.alias(SqlLiteral.createNull(getPos()), "NULL")); }
    |   SelectItem(items) ( LOOKAHEAD({ at(1, COMMA) && !endsList(2) }) <COMMA> SelectItem(items) )* [ <COMMA> ]
    )
    { return distinctOn; }
}

/** An item without an alias is labelled by its text, unless it is a column. */
void SelectItem(List<SqlNode> items) :
{
    Token first = getToken(1);
    SqlNode item;
    SqlIdentifier alias;
    String label = null;
}
{
    (
        <STAR> item = StarChanges(SqlIdentifier.star(getPos()))
    |   LOOKAHEAD(StarOfTable()) item = StarOfTable() item = StarChanges(item)
    |   LOOKAHEAD(SimpleIdentifier() <COLON>) label = Word() <COLON> item = Expression(ExprContext.ACCEPT_SUB_QUERY)
    |   item = Expression(ExprContext.ACCEPT_SUB_QUERY)
        [ <AS> label = Word() | alias = SimpleIdentifier() { label = alias.getSimple(); } ]
        { if (label == null && !(item instanceof SqlIdentifier)) { label = textFrom(first); } }
    )
    { items.add(label == null ? item : Nodes.alias(item, label)); }
}

SqlNode StarChanges(SqlNode star) :
{
    List<SqlNode> excluded = new ArrayList<SqlNode>();
    List<SqlNode> replacements = new ArrayList<SqlNode>();
}
{
    [ <EXCLUDE> ( <LPAREN> Excluded(excluded) ( <COMMA> Excluded(excluded) )* <RPAREN> | Excluded(excluded) ) ]
    [ <REPLACE> <LPAREN> Replacement(replacements) ( <COMMA> Replacement(replacements) )* <RPAREN> ]
    { if (skip("rename")) { refuse("RENAME after * (write * EXCLUDE (a), a AS b)"); } }
    { return Wildcards.star(star, excluded, replacements); }
}

void Excluded(List<SqlNode> names) :
{
    SqlIdentifier name;
}
{
    name = CompoundIdentifier() { names.add(name); }
}

void Replacement(List<SqlNode> values) :
{
    SqlNode value;
    String name;
}
{
    value = Expression(ExprContext.ACCEPT_SUB_QUERY) <AS> name = Word() { values.add(Nodes.alias(value, name)); }
}

SqlNode StarOfTable() :
{
    List<String> names = new ArrayList<String>();
    List<SqlParserPos> places = new ArrayList<SqlParserPos>();
}
{
    ( AddIdentifierSegment(names, places) <DOT> )+ <STAR>
    {
        names.add("");
        places.add(getPos());
        return Nodes.withoutCatalog(SqlIdentifier.star(names, places.get(0), places), 4);
    }
}

SqlNode Condition(String clause) :
{
    SqlNode condition;
}
{
    condition = Expression(ExprContext.ACCEPT_SUB_QUERY) { return Nodes.condition(clause, condition); }
}

/** A comma binds more loosely than JOIN. */
SqlNode FromClause() :
{
    SqlNode from;
    SqlNode next;
    SqlParserPos place;
}
{
    from = JoinedTables()
    (
        <COMMA> { place = getPos(); } next = JoinedTables()
        { from = TableForms.product(from, next, place); }
    )*
    { return from; }
}

<#include "joins.ftl">
<#include "tables.ftl">
<#include "pivots.ftl">

/** Parses what parentheses in FROM hold: a query or a join, either of which may begin with parentheses. */
SqlNode ExprOrJoinOrOrderedQuery(ExprContext context) :
{
    SqlNode first;
}
{
    { enter(); }
    { if (beginsWrite(getToken(1)) && (at(2, FROM) || at(2, INTO) || at(3, SET))) { getNextToken(); refuse(upper(token) + " inside a query"); } }
    { if ((at(1, "describe") || at(1, "summarize")) && !at(2, JOIN)) { getNextToken(); refuse(upper(token) + " inside a query"); } }
    (
        LOOKAHEAD(<WITH> | <SELECT> | <FROM> | <VALUES> | <TABLE> | <PIVOT> | <UNPIVOT>) first = QueryOrExpr(context)
    |   first = JoinedTables() first = SetOperations(first, context)
    )
    first = OrderByLimitOpt(first)
    { leave(); return first; }
}

/** MATERIALIZED is only advice to the optimizer, which decides for itself. */
void AddWithItem(List<SqlWithItem> items, SqlLiteral recursive) :
{
    SqlIdentifier name;
    SqlNodeList columns = null;
    SqlNode query;
    Traversal traversal;
}
{
    name = SimpleIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ] <AS> [ [ <NOT> ] <MATERIALIZED> ]
    query = ParenthesizedExpression(ExprContext.ACCEPT_QUERY) { traversal = new Traversal(name); }
    [ LOOKAHEAD({ recursive.booleanValue() && at(1, "search") }) Search(traversal) ]
    [ LOOKAHEAD({ recursive.booleanValue() && at(1, "cycle") }) Cycle(traversal) ]
    {
        query = traversal.isEmpty() ? query : traversal.addTo(query, columns);
        query = recursive.booleanValue() ? RecursionSeed.rewrite(name, columns, query) : query;
        SqlParserPos place = name.getParserPosition();
        items.add(new SqlWithItem(place, name, columns, query, SqlLiteral.createBoolean(false, place)));
        probes.see(items.get(items.size() - 1));
    }
}

void Search(Traversal traversal) :
{
    boolean deep = at(2, "depth");
    List<SqlNode> keys = new ArrayList<SqlNode>();
    SqlIdentifier order;
}
{
    <IDENTIFIER> expect(deep ? "depth" : "breadth") <FIRST> <BY> AddSimpleIdentifiers(keys) <SET> order = SimpleIdentifier()
    { if (deep) { traversal.depthFirst(keys, order); } else { traversal.breadthFirst(keys, order); } }
}

void Cycle(Traversal traversal) :
{
    List<SqlNode> keys = new ArrayList<SqlNode>();
    SqlIdentifier mark;
    SqlNode yes = SqlLiteral.createBoolean(true, getPos());
    SqlNode no = SqlLiteral.createBoolean(false, getPos());
}
{
    <IDENTIFIER> AddSimpleIdentifiers(keys) <SET> mark = SimpleIdentifier() [ <TO> yes = Literal() <DEFAULT_> no = Literal() ]
    <USING> { traversal.cycle(keys, mark, yes, no, SimpleIdentifier()); }
}

SqlNodeList GroupBy() :
{
    SqlParserPos place;
    List<SqlNode> keys;
}
{
    <GROUP> { place = getPos(); } <BY> (
        <DISTINCT> keys = GroupingElementList()
        { keys = new ArrayList<SqlNode>(List.of(SqlInternalOperators.GROUP_BY_DISTINCT.createCall(place, keys))); }
    |   <ALL> { keys = new ArrayList<SqlNode>(List.of(Wildcards.all(getPos()))); } [ keys = GroupingElementList() ]
    |   keys = GroupingElementList()
    )
    [ LOOKAHEAD({ at(1, COMMA) && endsList(2) }) <COMMA> ]
    { return new SqlNodeList(keys, place); }
}

void AddOrderItem(List<SqlNode> items) :
{
    SqlNode item;
}
{
    ( <ALL> { item = Wildcards.all(getPos()); } | item = Expression(ExprContext.ACCEPT_SUB_QUERY) )
    [
        <ASC>
    |   LOOKAHEAD(<USING> <LT>) <USING> <LT>
    |   ( <DESC> | <USING> <GT> ) { item = SqlStdOperatorTable.DESC.createCall(getPos(), item); }
    ]
    [
        <NULLS>
        (
            <FIRST> { item = SqlStdOperatorTable.NULLS_FIRST.createCall(getPos(), item); }
        |   <LAST> { item = SqlStdOperatorTable.NULLS_LAST.createCall(getPos(), item); }
        )
    ]
    { items.add(item); }
}

void LimitClause(Span span, SqlNode[] offsetAndLimit) : {}
{
    <LIMIT> ( <ALL> | offsetAndLimit[1] = UnsignedNumericLiteralOrParam() )
    { if (skip("%") || skip("percent")) { refuse("a percentage in LIMIT"); } }
|   <LBRACE> <LIMIT> offsetAndLimit[1] = UnsignedNumericLiteralOrParam()
    [ <OFFSET> offsetAndLimit[0] = UnsignedNumericLiteralOrParam() ] <RBRACE>
}

void FetchClause(SqlNode[] offsetAndLimit) : {}
{
    <FETCH> ( <FIRST> | <NEXT> )
    (
        ( <ROW> | <ROWS> ) { offsetAndLimit[1] = SqlLiteral.createExactNumeric("1", getPos()); }
    |   offsetAndLimit[1] = UnsignedNumericLiteralOrParam() ( <ROW> | <ROWS> )
    )
    ( <ONLY> | <WITH> <TIES> { offsetAndLimit[1] = WithTies.mark(offsetAndLimit[1]); } )
}

/** Parses the count of LIMIT, OFFSET or FETCH. */
SqlNode UnsignedNumericLiteralOrParam() :
{
    SqlNode count;
}
{
    count = Expression(ExprContext.ACCEPT_SUB_QUERY) { return Nodes.cast(count, Type.BIGINT); }
}

SqlNode TableConstructor() :
{
    SqlParserPos place;
    SqlNodeList row;
    List<SqlNodeList> rows = new ArrayList<SqlNodeList>();
}
{
    <VALUES> { place = getPos(); }
    row = ValuesRow() { rows.add(row); } ( <COMMA> row = ValuesRow() { rows.add(row); } )*
    { return Nodes.values(rows, place); }
}

SqlNodeList ValuesRow() :
{
    SqlNodeList row;
    SqlNode cell;
}
{
    <LPAREN> { row = new SqlNodeList(getPos()); }
    cell = ValuesCell() { row.add(cell); } ( <COMMA> cell = ValuesCell() { row.add(cell); } )*
    <RPAREN> { return row; }
}

SqlNode ValuesCell() :
{
    SqlNode cell;
}
{
    ( cell = Default() | cell = Expression(ExprContext.ACCEPT_SUB_QUERY) ) { return cell; }
}

SqlWindow WindowSpecification() :
{
    SqlParserPos place;
    SqlIdentifier base = null;
    SqlNodeList partition = SqlNodeList.EMPTY;
    SqlNodeList order = SqlNodeList.EMPTY;
    boolean rows = false;
    SqlLiteral groups = null;
    SqlLiteral exclusion = SqlWindow.createExcludeNoOthers(SqlParserPos.ZERO);
    SqlNode start = null;
    SqlNode end = null;
}
{
    <LPAREN> { place = getPos(); }
    [ LOOKAHEAD({ at(1, IDENTIFIER) || at(1, QUOTED_IDENTIFIER) }) base = SimpleIdentifier() ]
    [ <PARTITION> <BY> partition = ExpressionCommaList(span(), ExprContext.ACCEPT_SUB_QUERY) ]
    [ order = OrderBy(true) ]
    [
        (
            <ROWS> { rows = true; }
        |   <RANGE>
            // Calcite has no GROUPS, so it travels as ROWS with DISALLOW PARTIAL.
        |   <GROUPS> { rows = true; groups = SqlLiteral.createBoolean(false, place); }
        )
        ( <BETWEEN> start = WindowRange() <AND> end = WindowRange() | start = WindowRange() )
        exclusion = WindowExclusion()
    ]
    <RPAREN>
    {
        return SqlWindow.create(null, base, partition, order, SqlLiteral.createBoolean(rows, place), start, end,
            groups, exclusion, place);
    }
}

<#-- Calcite's class mentions these, which no statement reaches. -->
JAVACODE SqlParseException convertException(Throwable error) { throw new AssertionError(); }

JAVACODE ParseException cleanupParseException(ParseException error) { throw new AssertionError(); }

JAVACODE SqlNode ArrayLiteral() { throw new AssertionError(); }
