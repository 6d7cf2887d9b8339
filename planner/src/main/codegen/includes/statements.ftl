<#-- Statements, but for those that define objects or change rows. -->

Statement WholeStatement() :
{
    Statement statement = null;
    SqlNode query;
}
{
    (
        LOOKAHEAD({ beginsWrite(at(1, WITH) ? afterWithList() : getToken(1)) }) statement = Write()
    |   LOOKAHEAD({ atControl() }) statement = Control()
    |   LOOKAHEAD({ at(1, "alter") }) statement = Alter()
    |   LOOKAHEAD({ at(1, "truncate") }) statement = Truncate()
    |   LOOKAHEAD({ at(1, "show") }) statement = Show()
    |   LOOKAHEAD({ at(1, "attach") }) statement = Attach()
    |   LOOKAHEAD({ at(1, "detach") }) statement = Detach()
    |   LOOKAHEAD({ at(1, "reset") }) statement = Reset()
    |   LOOKAHEAD({ at(1, "describe") || at(1, "summarize") || at(1, DESC) }) statement = Describe()
    |   LOOKAHEAD(<SELECT> | <WITH> | <FROM> | <VALUES> | <TABLE> | <PIVOT> | <UNPIVOT> | <LPAREN>)
        query = SqlStmt() { statement = new Statement.Query(query); }
    |   statement = Explain()
    |   statement = Create()
    |   statement = Drop()
    |   statement = Copy()
    |   statement = Assign()
    |   ( <IDENTIFIER> | <ANALYZE> ) { rejectStatement(); }
    )
    [
        ( <SEMICOLON> )+
        { if (!at(1, EOF)) { refuse("more than one statement in a string"); } }
    ]
    <EOF>
    { return statement; }
}

/** Parses a query. */
SqlNode SqlStmt() :
{
    SqlNode query;
}
{
    query = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY)
    [ <FOR> { refuse("FOR UPDATE or FOR SHARE"); } ]
    { return query; }
}

Statement Explain() :
{
    boolean analyze = false;
    SqlNode query;
}
{
    <EXPLAIN>
    [
        <ANALYZE> { analyze = true; }
    |   LOOKAHEAD(2) <LPAREN> <ANALYZE> <RPAREN> { analyze = true; }
    ]
    { if (beginsWrite(getToken(1)) || at(1, CREATE)) { refuse("EXPLAIN of anything but a query"); } }
    query = SqlStmt()
    { return new Statement.Explain(query, analyze); }
}

Statement Show() :
{
    SqlIdentifier schema;
}
{
    <IDENTIFIER> { if (skip("databases")) { return new Statement.ShowDatabases(); } }
    { if (!skip("tables")) { refuse("SHOW of anything but TABLES and DATABASES"); } }
    [ <FROM> schema = CompoundIdentifier() { return new Statement.ShowTables(schema.names); } ]
    { return new Statement.ShowTables(List.of()); }
}

Statement Describe() :
{
    boolean summarize = at(1, "summarize");
    SqlIdentifier table = null;
    FileCall files;
    SqlNode query;
}
{
    ( <IDENTIFIER> | <DESC> )
    (
        LOOKAHEAD(<SELECT> | <WITH> | <FROM> | <VALUES> | <TABLE> | <PIVOT> | <UNPIVOT> | <LPAREN>) query = SqlStmt()
    |   LOOKAHEAD({ atFiles() }) files = FileCall()
        { query = SqlStdOperatorTable.EXPLICIT_TABLE.createCall(getPos(), new SqlIdentifier(files.toName(), getPos())); }
    |   table = TableName() { query = SqlStdOperatorTable.EXPLICIT_TABLE.createCall(getPos(), table); }
    )
    { return new Statement.Describe(summarize, table, query); }
}

Statement Assign() :
{
    SqlIdentifier name;
    String setting;
    String value;
    List<String> schemas = new ArrayList<String>();
}
{
    <SET>
    [
        LOOKAHEAD({ at(1, "search_path") || at(1, "schema") }) <IDENTIFIER> [ <EQ> | <TO> ]
        SchemaName(schemas) ( <COMMA> SchemaName(schemas) )*
        { return new Statement.SearchPath(schemas); }
    ]
    (
        LOOKAHEAD({ at(1, "time") && at(2, "zone") }) <IDENTIFIER> <IDENTIFIER> { setting = "time_zone"; }
    |   name = CompoundIdentifier() ( <EQ> | <TO> ) { setting = String.join(".", name.names); }
    )
    value = OptionValue()
    { return new Statement.Assign(setting, value); }
}

Statement Reset() :
{
    SqlIdentifier name;
}
{
    <IDENTIFIER> { if (at(1, ALL)) { refuse("RESET ALL"); } }
    { if (at(1, "time") && at(2, "zone") && skip("time") && skip("zone")) { return new Statement.Reset("time_zone"); } }
    { if (skip("search_path")) { return new Statement.SearchPath(List.of("public")); } }
    name = CompoundIdentifier()
    { return new Statement.Reset(String.join(".", name.names)); }
}

void SchemaName(List<String> schemas) :
{
    String name;
}
{
    ( name = Text() | name = Word() ) { schemas.add(at(0, DEFAULT_) ? "public" : name); }
}

/** Parses a word that is no keyword. */
JAVACODE void expect(String word) {
    if (!skip(word)) {
        throw syntaxError(getToken(1));
    }
}

/** Parses a word that is no keyword, if it comes next. */
JAVACODE boolean skip(String word) {
    return at(1, word) && getNextToken() != null;
}

/** Parses a string, a word, or a number with or without a unit. */
String OptionValue() :
{
    String value;
    Token first = getToken(1);
}
{
    ( value = Text() | value = Word() ) { return value; }
|   [ <MINUS> ] ( <UNSIGNED_INTEGER_LITERAL> | <DECIMAL_NUMERIC_LITERAL> ) [ <IDENTIFIER> ] { return textFrom(first); }
}

/** Parses names in parentheses, if there are any. */
List<SqlIdentifier> ColumnNames() :
{
    List<SqlIdentifier> names = List.of();
}
{
    [ names = NameList() ] { return names; }
}

List<SqlIdentifier> NameList() :
{
    SqlNodeList names;
}
{
    names = ParenthesizedSimpleIdentifierList() { return Nodes.identifiers(names); }
}

<#include "/@includes/attach.ftl">
<#include "/@includes/definitions.ftl">
<#include "/@includes/transactions.ftl">
<#include "/@includes/writes.ftl">
