<#-- Files in FROM, and COPY. -->

SqlNode Files() :
{
    SqlParserPos place = place(getToken(1));
    FileCall files;
    SqlNode table;
}
{
    files = FileCall()
    table = TableAlias(new SqlIdentifier(files.toName(), place), new SqlIdentifier(files.alias(), place))
    { return table; }
}

/** Parses a path, or a call such as read_csv('a.csv', header = true). */
FileCall FileCall() :
{
    String format;
    List<String> paths = List.of();
    OptionValue value;
    int parameter = FileCall.NO_PARAMETER;
    Map<String, OptionValue> options = new LinkedHashMap<String, OptionValue>();
    String name;
}
{
    name = Text() { return FileCall.of(name); }
|   <IDENTIFIER> { format = FileCall.formatOf(token.image); } <LPAREN>
    (
        parameter = PathParameter()
    |   name = Text() { paths = List.of(name); }
    |   LOOKAHEAD(<ARRAY> | <LBRACKET>) value = FileOptionValue() { paths = value.items(); }
    |   { refuse("a path that is not a string, a list of strings or a parameter"); }
    )
    { if (at(1, CONCAT)) { refuse("a path that is computed"); } }
    (
        <COMMA> name = Word() ( [ <COLON> ] <EQ> | <NAMED_ARGUMENT_ASSIGNMENT> ) value = FileOptionValue()
        { FileCall.addOption(options, name, value, getPos()); }
    )*
    <RPAREN>
    { return new FileCall(format, paths, parameter, options); }
}

int PathParameter() :
{ SqlDynamicParam parameter; }
{
    parameter = DynamicParam() { return parameter.getIndex(); }
}

OptionValue FileOptionValue() :
{
    List<String> keys = new ArrayList<String>();
    List<String> items = new ArrayList<String>();
}
{
    (
        LOOKAHEAD(2) [ <ARRAY> ] <LBRACKET> OptionItem(items) ( <COMMA> OptionItem(items) )* <RBRACKET>
    |   <LPAREN> OptionItem(items) ( <COMMA> OptionItem(items) )* <RPAREN>
    |   <LBRACE> OptionItem(keys) <COLON> OptionItem(items)
        ( <COMMA> OptionItem(keys) <COLON> OptionItem(items) )* <RBRACE>
        { FileCall.checkKeys(keys, getPos()); }
    |   <STAR> { items.add("*"); }
    |   <HOOK> { refuse("a parameter as the value of an option"); }
    |   OptionItem(items)
    )
    { return new OptionValue(keys, items); }
}

void OptionItem(List<String> items) :
{ String item; }
{
    item = OptionValue() { items.add(item); }
}

Statement Copy() :
{
    SqlIdentifier table;
    List<SqlIdentifier> columns;
    SqlNode query;
    FileCall file;
}
{
    <COPY>
    (
        <LPAREN> query = SqlStmt() <RPAREN>
    |   table = TableName() columns = ColumnNames()
        [ <FROM> file = CopyFile("COPY FROM ") { return new Statement.Copy(table, columns, file); } ]
        { query = FileCall.rowsOf(table, columns); }
    )
    <TO> file = CopyFile("COPY TO ")
    { return new Statement.Export(query, file); }
}

FileCall CopyFile(String statement) :
{
    String path = null;
    int parameter = FileCall.NO_PARAMETER;
    Map<String, OptionValue> options = new LinkedHashMap<String, OptionValue>();
}
{
    { if (at(1, "stdin") || at(1, "stdout") || at(1, "program")) { refuse(statement + upper(getToken(1))); } }
    ( path = Text() | parameter = PathParameter() ) [ <WITH> ]
    (
        <LPAREN> CopyOption(options) ( <COMMA> CopyOption(options) )* <RPAREN>
    |   ( BareCopyOption(options) )*
    )
    { return FileCall.ofCopy(path == null ? List.<String>of() : List.of(path), parameter, options); }
}

void CopyOption(Map<String, OptionValue> options) :
{
    String name;
    OptionValue value = OptionValue.of("true");
}
{
    name = Word() [ [ <EQ> ] value = FileOptionValue() ] { FileCall.addOption(options, name, value, getPos()); }
}

/** Parses PostgreSQL's older spelling, as in DELIMITER ';' CSV HEADER. */
void BareCopyOption(Map<String, OptionValue> options) :
{
    String name;
    String value = "true";
}
{
    name = Word() [ [ <AS> ] value = Text() ]
    {
        boolean format = name.equalsIgnoreCase("csv") || name.equalsIgnoreCase("binary");
        FileCall.addOption(options, format ? "format" : name, OptionValue.of(format ? name : value), getPos());
    }
}

DeclaredType WholeType() :
{ DeclaredType type; }
{
    type = DeclaredType() <EOF> { return type; }
}
