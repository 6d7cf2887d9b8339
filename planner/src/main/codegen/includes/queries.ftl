<#-- The clauses of a query that differ from Calcite's. Inherited productions call these by their names. -->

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
    <SELECT> { place = getPos(); }
    [
        <ALL>
    |   <DISTINCT> { keywords.add(SqlSelectKeyword.DISTINCT.symbol(getPos())); }
        [ <ON> <LPAREN> distinctOn = ExpressionCommaList(span(), ExprContext.ACCEPT_SUB_QUERY) <RPAREN> ]
    ]
    SelectItem(items) ( <COMMA> SelectItem(items) )*
    [ <INTO> { refuse("SELECT INTO"); } ]
    [ <FROM> from = FromClause() ]
    [ <WHERE> where = Condition("WHERE") ]
    [ groups = GroupBy() ]
    [ <HAVING> having = Condition("HAVING") ]
    [ windows = Window() ]
    [ <QUALIFY> qualify = Condition("QUALIFY") ]
    {
        SqlSelect select = new SqlSelect(place, new SqlNodeList(keywords, place), new SqlNodeList(items, place), from, where,
                groups, having, windows, qualify, null, null, null, null);
        return distinctOn == null ? select : new DistinctOn(select, distinctOn);
    }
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
        return SqlIdentifier.star(names, places.get(0), places);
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

SqlNode JoinedTables() :
{
    SqlNode tables;
}
{
    tables = TableRef1(ExprContext.ACCEPT_QUERY_OR_JOIN)
    (
        LOOKAHEAD(<ASOF>) tables = AsOfJoin(tables)
    |   tables = JoinTable(tables) { Nodes.requireBooleanCondition((SqlJoin) tables); }
    )*
    { return tables; }
}

<#include "tables.ftl">

/** Parses what parentheses in FROM hold: a query or a join, either of which may begin with parentheses. */
SqlNode ExprOrJoinOrOrderedQuery(ExprContext context) :
{
    SqlNode first;
    List<Object> operands = new ArrayList<Object>();
}
{
    { enter(); }
    (
        first = Query(context)
    |   first = JoinedTables() { operands.add(first); }
        ( AddSetOpQuery(operands, context) )* { first = SqlParserUtil.toTree(operands); }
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
}
{
    name = SimpleIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ] <AS> [ [ <NOT> ] <MATERIALIZED> ]
    query = ParenthesizedExpression(ExprContext.ACCEPT_QUERY)
    {
        query = recursive.booleanValue() ? RecursionSeed.rewrite(name, columns, query) : query;
        SqlParserPos place = name.getParserPosition();
        items.add(new SqlWithItem(place, name, columns, query, SqlLiteral.createBoolean(false, place)));
    }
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
    { return new SqlNodeList(keys, place); }
}

void AddOrderItem(List<SqlNode> items) :
{
    SqlNode item;
}
{
    ( <ALL> { item = Wildcards.all(getPos()); } | item = Expression(ExprContext.ACCEPT_SUB_QUERY) )
    [ <ASC> | <DESC> { item = SqlStdOperatorTable.DESC.createCall(getPos(), item); } ]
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
}

void FetchClause(SqlNode[] offsetAndLimit) : {}
{
    <FETCH> ( <FIRST> | <NEXT> )
    (
        ( <ROW> | <ROWS> ) { offsetAndLimit[1] = SqlLiteral.createExactNumeric("1", getPos()); }
    |   offsetAndLimit[1] = UnsignedNumericLiteralOrParam() ( <ROW> | <ROWS> )
    )
    ( <ONLY> | <WITH> { refuse("WITH TIES"); } )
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

<#-- Calcite's class and its APPLY joins mention these, which no statement reaches. -->
JAVACODE SqlParseException convertException(Throwable error) { throw new AssertionError(); }

JAVACODE ParseException cleanupParseException(ParseException error) { throw new AssertionError(); }

JAVACODE SqlNode ArrayLiteral() { throw new AssertionError(); }

JAVACODE SqlNode TableRef2(boolean lateral) { throw new AssertionError(); }
