<#-- Joins. -->

SqlNode JoinedTables() :
{
    SqlNode tables;
}
{
    tables = TableRef1(ExprContext.ACCEPT_QUERY_OR_JOIN)
    ( LOOKAHEAD({ atJoin() }) ( tables = AsOfJoin(tables) | tables = Join(tables) ) )*
    { return tables; }
}

JAVACODE boolean atJoin() {
    return atNamedJoin() || at(1, JOIN) || at(1, INNER) || at(1, LEFT) || at(1, RIGHT) || at(1, FULL) || at(1, CROSS)
        || at(1, NATURAL) || at(1, ASOF);
}

/** Where a join lacks its condition so far, another that follows is part of its right side. */
SqlNode Join(SqlNode left) :
{
    SqlParserPos place = place(getToken(1));
    boolean natural = false;
    JoinType type;
    SqlNode right;
    SqlNode condition = null;
}
{
    [ <NATURAL> { natural = true; } ]
    (
        <CROSS> { type = JoinType.CROSS; }
    |   LOOKAHEAD({ atNamedJoin() }) <IDENTIFIER>
        {
            if (at(0, "positional")) {
                refuse("POSITIONAL JOIN");
            }
            type = at(0, "semi") ? JoinType.LEFT_SEMI_JOIN : JoinType.LEFT_ANTI_JOIN;
        }
    |   type = JoinSides()
    )
    <JOIN> { enter(); }
    (
        LOOKAHEAD({ natural || type == JoinType.CROSS }) right = TableRef1(ExprContext.ACCEPT_QUERY_OR_JOIN)
    |   right = JoinedTables() condition = JoinCondition()
    )
    {
        leave();
        boolean hidden = type == JoinType.LEFT_SEMI_JOIN || type == JoinType.LEFT_ANTI_JOIN;
        return TableForms.join(left, natural, type, hidden ? TableForms.asOneTable(right) : right, condition, place);
    }
}

JoinType JoinSides() : {}
{
    <LEFT> [ <OUTER> ] { return JoinType.LEFT; }
|   <RIGHT> [ <OUTER> ] { return JoinType.RIGHT; }
|   <FULL> [ <OUTER> ] { return JoinType.FULL; }
|   [ <INNER> ] { return JoinType.INNER; }
}

SqlNode JoinCondition() :
{
    SqlNode condition;
}
{
    ( <ON> condition = Condition("ON") | <USING> condition = ParenthesizedSimpleIdentifierList() ) { return condition; }
}

SqlNode AsOfJoin(SqlNode left) :
{
    SqlParserPos place;
    JoinType type;
    SqlNode right;
}
{
    <ASOF> { place = getPos(); } type = JoinSides()
    { if (atNamedJoin()) { getNextToken(); refuse("ASOF " + upper(token) + " JOIN"); } }
    <JOIN> right = TableRef1(ExprContext.ACCEPT_QUERY_OR_JOIN)
    { return new AsOfJoin(place, left, type, right, JoinCondition()); }
}
