<#-- Tables, table functions and samples. -->

SqlNode TableRef1(ExprContext context) :
{
    SqlNode table;
}
{
    (
        LOOKAHEAD({ atFiles() }) table = Files()
    |   LOOKAHEAD([ <LATERAL> ] CompoundIdentifier() <LPAREN>) table = TableFunction()
    |   <LBRACE> expect("oj") { enter(); } table = JoinedTables() { leave(); } <RBRACE>
    |   table = Table(context)
    )
    [ <TABLESAMPLE> table = Sample(table) ]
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
        [ <ONLY> ] table = TableName()
    |   <VALUES> { refuse("VALUES in FROM without parentheses around it"); table = null; }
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
        LOOKAHEAD([ <AS> ] SimpleIdentifier(), { !atNamedJoin() })
        [ <AS> ] alias = SimpleIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ]
        { if (table instanceof SqlJoin) { table = TableForms.select(List.<SqlNode>of(SqlIdentifier.star(getPos())), table, null); } }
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
    SqlNodeList arguments = SqlNodeList.EMPTY;
    boolean ordinality = false;
    SqlIdentifier alias = null;
    SqlNodeList columns = SqlNodeList.EMPTY;
}
{
    [ <LATERAL> ] name = CompoundIdentifier() { TableForms.checkExists(name, defined()); }
    <LPAREN> ( <RPAREN> | arguments = ExpressionCommaList(span(), ExprContext.ACCEPT_SUB_QUERY) <RPAREN> )
    [ LOOKAHEAD({ at(1, WITH) && at(2, "ordinality") }) <WITH> Word() { ordinality = true; } ]
    [
        LOOKAHEAD([ <AS> ] SimpleIdentifier(), { !atNamedJoin() })
        [ <AS> ] alias = SimpleIdentifier() [ columns = ParenthesizedSimpleIdentifierList() ] ]
    { return TableForms.call(name, arguments, ordinality, alias, columns, defined()); }
}

/** Parses what follows TABLESAMPLE or USING SAMPLE. After a method, a size without a unit is a percentage. */
SqlNode Sample(SqlNode table) :
{
    SqlParserPos place = getPos();
    boolean percent = false;
    SqlNode size;
    SqlNode seed = null;
}
{
    (
        LOOKAHEAD(<IDENTIFIER> <LPAREN>) { percent = !at(1, "reservoir"); } SampleMethod()
        <LPAREN> size = Expression(ExprContext.ACCEPT_SUB_QUERY) percent = SampleUnit(percent) <RPAREN>
    |   size = Literal() percent = SampleUnit(false) [ LOOKAHEAD(2) <LPAREN> SampleMethod() [ <COMMA> seed = Literal() ] <RPAREN> ]
    )
    [ LOOKAHEAD({ at(1, "repeatable") }) Word() <LPAREN> seed = Expression(ExprContext.ACCEPT_SUB_QUERY) <RPAREN> ]
    { return Samples.of(table, size, percent, seed, place); }
}

void SampleMethod() : {}
{
    <IDENTIFIER>
    { if (!at(0, "bernoulli") && !at(0, "system") && !at(0, "reservoir")) { refuse("the sampling method " + upper(token)); } }
}

/** Returns whether the size is a percentage. */
JAVACODE boolean SampleUnit(boolean percent) {
    return skip("%") || skip("percent") || (!skip("rows") && percent);
}
