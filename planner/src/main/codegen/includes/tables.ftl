<#-- Table functions, samples, pivots and ASOF joins. -->

SqlNode TableRef1(ExprContext context) :
{
    SqlNode table;
}
{
    (
        LOOKAHEAD({ atFiles() }) table = Files()
    |   LOOKAHEAD([ <LATERAL> ] CompoundIdentifier() <LPAREN>) table = TableFunction()
    |   table = Table(context)
    )
    [ table = Sample(table) ]
    ( ( table = Pivot(table) | table = Unpivot(table) ) table = TableAlias(table, null) )*
    [ <MATCH_RECOGNIZE> { refuse("MATCH_RECOGNIZE"); } ]
    { return table; }
}

SqlNode Table(ExprContext context) :
{
    SqlNode table;
    boolean lateral = false;
}
{
    (
        table = CompoundIdentifier()
    |   [ <LATERAL> { lateral = true; } ] table = ParenthesizedExpression(context)
        { if (lateral) { table = SqlStdOperatorTable.LATERAL.createCall(table.getParserPosition(), table); } }
    )
    table = TableAlias(table, null)
    { return table; }
}

/** Takes the alias that the table has if none is written, or null. */
SqlNode TableAlias(SqlNode table, SqlIdentifier alias) :
{
    SqlNodeList columns = SqlNodeList.EMPTY;
}
{
    [
        [ <AS> ] alias = SimpleIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ]
        { if (table instanceof SqlJoin) { refuse("an alias for a join"); } }
    ]
    {
        if (alias == null) {
            return table;
        }
        List<SqlNode> operands = new ArrayList<SqlNode>(List.of(table, alias));
        operands.addAll(columns);
        return SqlStdOperatorTable.AS.createCall(table.getParserPosition(), operands);
    }
}

/** A function sees the tables to its left, with or without LATERAL. */
SqlNode TableFunction() :
{
    SqlIdentifier name;
    SqlNodeList arguments;
    boolean ordinality = false;
    SqlIdentifier alias = null;
    SqlNodeList columns = SqlNodeList.EMPTY;
}
{
    [ <LATERAL> ] name = CompoundIdentifier() { TableForms.function(name); }
    <LPAREN> arguments = ExpressionCommaList(span(), ExprContext.ACCEPT_SUB_QUERY) <RPAREN>
    [ LOOKAHEAD({ at(1, WITH) && at(2, "ordinality") }) <WITH> Word() { ordinality = true; } ]
    [ LOOKAHEAD(1) [ <AS> ] alias = SimpleIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ] ]
    { return TableForms.call(name, arguments, ordinality, alias, columns); }
}

SqlNode Sample(SqlNode table) :
{
    SqlParserPos place;
    SqlNode percent;
    SqlNode seed = null;
}
{
    <TABLESAMPLE>
    {
        place = getPos();
        if (!at(1, "bernoulli") && !at(1, "system")) { refuse("TABLESAMPLE by any method but BERNOULLI or SYSTEM"); }
    }
    Word() <LPAREN> percent = Expression(ExprContext.ACCEPT_SUB_QUERY)
    [ LOOKAHEAD({ at(1, "percent") }) Word() ] <RPAREN>
    [ LOOKAHEAD({ at(1, "repeatable") }) Word() <LPAREN> seed = Expression(ExprContext.ACCEPT_SUB_QUERY) <RPAREN> ]
    { return TableForms.sample(table, percent, seed, place); }
}

SqlNode Pivot(SqlNode table) :
{
    List<Pivots.Item> aggregates;
    SqlNode key;
    List<Pivots.Item> cases;
    SqlNodeList groups = SqlNodeList.EMPTY;
}
{
    <PIVOT> <LPAREN> aggregates = PivotItems()
    <FOR> key = Operand(Precedence.PATTERN) <IN> <LPAREN>
    { if (at(1, SELECT)) { refuse("a subquery for the values of PIVOT"); } }
    cases = PivotItems() <RPAREN>
    { if (at(1, IDENTIFIER)) { refuse("a second IN list in PIVOT"); } }
    [ <GROUP> <BY> groups = ParenthesizedOrBareNames() ]
    <RPAREN>
    { return Pivots.pivot(table, aggregates, key, cases, groups); }
}

SqlNode Unpivot(SqlNode table) :
{
    boolean keepsNulls = false;
    SqlNodeList values;
    SqlIdentifier name;
    List<Pivots.Item> cases;
}
{
    <UNPIVOT>
    [ LOOKAHEAD({ at(1, "include") || at(1, EXCLUDE) }) { keepsNulls = at(1, "include"); } Word() <NULLS> ]
    <LPAREN> values = ParenthesizedOrBareNames() <FOR> name = SimpleIdentifier()
    <IN> <LPAREN> cases = PivotItems() <RPAREN> <RPAREN>
    { return Pivots.unpivot(table, keepsNulls, Nodes.identifiers(values), name, cases); }
}

SqlNodeList ParenthesizedOrBareNames() :
{
    SqlNodeList names = new SqlNodeList(getPos());
}
{
    ( names = ParenthesizedSimpleIdentifierList() | AddSimpleIdentifiers(names) ) { return names; }
}

List<Pivots.Item> PivotItems() :
{
    List<Pivots.Item> items = new ArrayList<Pivots.Item>();
}
{
    PivotItem(items) ( <COMMA> PivotItem(items) )* { return items; }
}

void PivotItem(List<Pivots.Item> items) :
{
    Token first = getToken(1);
    SqlNode value;
    String text;
    SqlIdentifier name;
    String alias = null;
}
{
    value = Expression(ExprContext.ACCEPT_SUB_QUERY) { text = textFrom(first); }
    [ <AS> ( alias = Word() | alias = Text() ) | name = SimpleIdentifier() { alias = name.getSimple(); } ]
    { items.add(Pivots.item(value, text, alias)); }
}

SqlNode AsOfJoin(SqlNode left) :
{
    SqlParserPos place;
    JoinType type = JoinType.INNER;
    SqlNode right;
    SqlNode condition;
}
{
    <ASOF> { place = getPos(); }
    [
        <INNER>
    |   <LEFT> [ <OUTER> ] { type = JoinType.LEFT; }
    |   ( <RIGHT> | <FULL> ) { refuse("ASOF " + upper(token) + " JOIN"); }
    ]
    <JOIN> right = TableRef1(ExprContext.ACCEPT_QUERY_OR_JOIN)
    ( <ON> condition = Condition("ON") | <USING> condition = ParenthesizedSimpleIdentifierList() )
    { return new AsOfJoin(place, left, type, right, condition); }
}
