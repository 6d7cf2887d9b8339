<#-- PIVOT and UNPIVOT, after a table and as queries of their own. -->

SqlNode PivotQuery() :
{
    SqlNode table;
    List<Pivots.Axis> axes = new ArrayList<Pivots.Axis>();
    List<Pivots.Item> aggregates;
    SqlNodeList groups = SqlNodeList.EMPTY;
}
{
    <PIVOT> { aggregates = Pivots.count(getPos()); } table = TableRef1(ExprContext.ACCEPT_QUERY_OR_JOIN)
    [ <ON> PivotAxis(table, axes) ( <COMMA> PivotAxis(table, axes) )* ]
    [ <USING> aggregates = PivotItems() ]
    [ <GROUP> <BY> groups = ParenthesizedOrBareNames() ]
    { return Pivots.pivot(table, aggregates, axes, groups); }
}

/** Where no values are listed, they are those in the table. */
void PivotAxis(SqlNode table, List<Pivots.Axis> axes) :
{
    SqlNode key;
    List<Pivots.Item> cases = null;
}
{
    key = Operand(Precedence.PATTERN)
    [
        <IN> <LPAREN>
        { if (at(1, SELECT) || at(1, FROM)) { refuse("a subquery for the values of PIVOT"); } }
        cases = PivotItems() <RPAREN>
    ]
    { axes.add(cases != null ? new Pivots.Axis(key, cases) : Pivots.Axis.found(key, probes.values(key, table))); }
}

SqlNode UnpivotQuery() :
{
    SqlNode table;
    List<Pivots.Item> cases = new ArrayList<Pivots.Item>();
    SqlIdentifier name;
    SqlNodeList values;
}
{
    <UNPIVOT> { name = new SqlIdentifier("name", getPos()); values = SqlNodeList.of(new SqlIdentifier("value", getPos())); }
    table = TableRef1(ExprContext.ACCEPT_QUERY_OR_JOIN) <ON> UnpivotItems(table, cases)
    [ <INTO> expect("name") name = SimpleIdentifier() ( <VALUES> | expect("value") ) values = ParenthesizedOrBareNames() ]
    { return Pivots.unpivot(table, false, Nodes.identifiers(values), name, cases); }
}

void UnpivotItems(SqlNode table, List<Pivots.Item> cases) : {}
{
    UnpivotItem(table, cases) ( <COMMA> UnpivotItem(table, cases) )*
    {
        if (cases.isEmpty()) {
            throw Errors.at(getPos(), SqlState.UNDEFINED_COLUMN, "no column of the table matches those of UNPIVOT");
        }
    }
}

void UnpivotItem(SqlNode table, List<Pivots.Item> cases) :
{
    SqlParserPos place = place(getToken(1));
    SqlNode star = SqlIdentifier.star(place);
    String regex = "";
}
{
    (
        LOOKAHEAD({ at(1, "columns") && at(2, LPAREN) })
        <IDENTIFIER> <LPAREN> ( <STAR> star = StarChanges(star) | regex = Text() ) <RPAREN>
    |   <STAR> star = StarChanges(star)
    |   PivotItem(cases) { return; }
    )
    {
        List<String> names = probes.columns(star, table);
        cases.addAll(Pivots.columns(names, probes.allAnswered() ? regex : "", place));
    }
}

SqlNode Pivot(SqlNode table) :
{
    List<Pivots.Item> aggregates;
    List<Pivots.Axis> axes = new ArrayList<Pivots.Axis>();
    SqlNodeList groups = SqlNodeList.EMPTY;
}
{
    <PIVOT> <LPAREN> aggregates = PivotItems()
    <FOR> ( PivotAxis(table, axes) )+
    [ <GROUP> <BY> groups = ParenthesizedOrBareNames() ]
    <RPAREN>
    { return Pivots.pivot(table, aggregates, axes, groups); }
}

SqlNode Unpivot(SqlNode table) :
{
    boolean keepsNulls = false;
    SqlNodeList values;
    SqlIdentifier name;
    List<Pivots.Item> cases = new ArrayList<Pivots.Item>();
}
{
    <UNPIVOT>
    [ LOOKAHEAD({ at(1, "include") || at(1, EXCLUDE) }) { keepsNulls = at(1, "include"); } Word() <NULLS> ]
    <LPAREN> values = ParenthesizedOrBareNames() <FOR> name = SimpleIdentifier()
    <IN> <LPAREN> UnpivotItems(table, cases) <RPAREN> <RPAREN>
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
