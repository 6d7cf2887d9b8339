<#-- Statements. -->

Statement WholeStatement() :
{
    Statement statement = null;
    SqlNode query;
}
{
    (
        LOOKAHEAD(<SELECT> | <WITH> | <VALUES> | <TABLE> | <LPAREN>)
        query = SqlStmt() { statement = new Statement.Query(query); }
    |   statement = Explain()
    |   statement = Create()
    |   statement = Drop()
    |   statement = Insert()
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
    { if (at(1, INSERT) || at(1, CREATE)) { refuse("EXPLAIN of anything but a query"); } }
    query = SqlStmt()
    { return new Statement.Explain(query, analyze); }
}

Statement Create() :
{
    boolean orReplace = false;
    Statement statement = null;
}
{
    <CREATE>
    [ <OR> <REPLACE> { orReplace = true; if (!at(1, VIEW)) { refuse("OR REPLACE for anything but a view"); } } ]
    (
        statement = CreateTable()
    |   statement = CreateView(orReplace)
    |   statement = CreateIndex()
    |   ( <IDENTIFIER> | <MATERIALIZED> | <RECURSIVE> ) { refuse("CREATE " + upper(token)); }
    )
    { return statement; }
}

Statement CreateTable() :
{
    boolean ifNotExists;
    SqlIdentifier name;
    List<SqlIdentifier> names;
    List<Field> columns = new ArrayList<Field>();
    List<Statement.Key> keys = new ArrayList<Statement.Key>();
    SqlNode query;
}
{
    <TABLE> ifNotExists = IfNotExists() name = CompoundIdentifier()
    (
        LOOKAHEAD(ColumnNames() <AS>)
        names = ColumnNames() <AS> query = SqlStmt()
        { return new Statement.CreateTableAs(name, ifNotExists, names, query); }
    |
        <LPAREN> TableElement(columns, keys) ( <COMMA> TableElement(columns, keys) )* <RPAREN>
        { return new Statement.CreateTable(name, ifNotExists, columns, keys); }
    )
}

void TableElement(List<Field> columns, List<Statement.Key> keys) :
{
    SqlIdentifier name;
    DeclaredType type;
    boolean nullable = true;
    boolean primary;
    List<SqlIdentifier> names;
}
{
    name = SimpleIdentifier() type = DeclaredType()
    (
        [ <CONSTRAINT> SimpleIdentifier() ]
        (
            <NOT> <NULL> { nullable = false; }
        |   <NULL>
        |   primary = KeyKind() { keys.add(new Statement.Key(primary, List.of(name))); }
        |   ( <DEFAULT_> | <CHECK> | <REFERENCES> | <COLLATE> ) { refuse(upper(token) + " on a column"); }
        )
    )*
    { columns.add(new Field(name.getSimple(), type.type().withNullable(nullable))); }
|
    [ <CONSTRAINT> SimpleIdentifier() ]
    (
        primary = KeyKind() names = NameList() { keys.add(new Statement.Key(primary, names)); }
    |   <CHECK> { refuse("CHECK"); }
    |   <FOREIGN> { refuse("FOREIGN KEY"); }
    )
}

/** Returns whether the key is the primary one. */
boolean KeyKind() : {}
{
    <PRIMARY> <KEY> { return true; }
|   <UNIQUE> { return false; }
}

Statement CreateView(boolean orReplace) :
{
    SqlIdentifier name;
    List<SqlIdentifier> columns;
    Token first;
    SqlNode query;
}
{
    <VIEW> name = CompoundIdentifier() columns = ColumnNames() <AS> { first = getToken(1); }
    query = SqlStmt()
    {
        if (parameterCount() > 0) {
            refuse("a parameter in a view");
        }
        return new Statement.CreateView(name, orReplace, columns, query, textFrom(first));
    }
}

Statement CreateIndex() :
{
    boolean unique = false;
    boolean ifNotExists;
    SqlIdentifier name;
    SqlIdentifier table;
    List<SqlIdentifier> columns = new ArrayList<SqlIdentifier>();
}
{
    [ <UNIQUE> { unique = true; } ] <INDEX> ifNotExists = IfNotExists()
    { if (at(1, ON)) { refuse("an index without a name"); } }
    name = SimpleIdentifier() <ON> table = CompoundIdentifier() [ <USING> SimpleIdentifier() ]
    <LPAREN> IndexColumn(columns) ( <COMMA> IndexColumn(columns) )* <RPAREN>
    [ <WHERE> { refuse("a partial index"); } ]
    { return new Statement.CreateIndex(name, ifNotExists, unique, table, columns); }
}

void IndexColumn(List<SqlIdentifier> columns) :
{
    SqlNode column;
}
{
    column = Expression(ExprContext.ACCEPT_SUB_QUERY) [ <ASC> | <DESC> ] [ <NULLS> ( <FIRST> | <LAST> ) ]
    {
        if (!(column instanceof SqlIdentifier) || !((SqlIdentifier) column).isSimple()) {
            refuse("an index on an expression");
        }
        columns.add((SqlIdentifier) column);
    }
}

Statement Drop() :
{
    Statement.Target target;
    boolean ifExists = false;
    boolean cascade = false;
    SqlIdentifier name;
    List<SqlIdentifier> names = new ArrayList<SqlIdentifier>();
}
{
    <DROP> ( <TABLE> | <VIEW> | <INDEX> | <IDENTIFIER> { refuse("DROP " + upper(token)); } )
    { target = Statement.Target.valueOf(upper(token)); }
    [ LOOKAHEAD(2) <IF> <EXISTS> { ifExists = true; } ]
    name = CompoundIdentifier() { names.add(name); }
    ( <COMMA> name = CompoundIdentifier() { names.add(name); } )*
    [ <CASCADE> { cascade = true; } | <RESTRICT> ]
    { return new Statement.Drop(target, ifExists, names, cascade); }
}

Statement Insert() :
{
    SqlIdentifier table;
    List<SqlIdentifier> columns = List.of();
    SqlNode query;
}
{
    <INSERT> [ <OR> { refuse("INSERT OR"); } ] <INTO> table = CompoundIdentifier()
    [ LOOKAHEAD(2) columns = NameList() ]
    { if (at(1, DEFAULT_)) { refuse("DEFAULT VALUES"); } }
    query = SqlStmt()
    [ <ON> { refuse("ON CONFLICT"); } | <RETURNING> { refuse("RETURNING"); } ]
    { return new Statement.Insert(table, columns, query); }
}

Statement Copy() :
{
    SqlIdentifier table;
    List<SqlIdentifier> columns;
    String path;
    Map<String, String> options = new LinkedHashMap<String, String>();
}
{
    <COPY> { if (at(1, LPAREN)) { refuse("COPY TO"); } }
    table = CompoundIdentifier() columns = ColumnNames()
    ( <FROM> | <TO> { refuse("COPY TO"); } )
    { if (at(1, "stdin") || at(1, "program")) { refuse("COPY FROM " + upper(getToken(1))); } }
    path = Text() [ <WITH> ]
    [ <LPAREN> CopyOption(options) ( <COMMA> CopyOption(options) )* <RPAREN> ]
    { return new Statement.Copy(table, columns, path, options); }
}

void CopyOption(Map<String, String> options) :
{
    String name;
    String value = "true";
}
{
    name = Word() [ value = OptionValue() ]
    {
        if (options.put(name.toLowerCase(Locale.ROOT), value) != null) {
            throw Errors.at(getPos(), SqlState.SYNTAX_ERROR, "the option " + name + " is given twice");
        }
    }
}

Statement Assign() :
{
    SqlIdentifier name;
    String setting;
    String value;
}
{
    <SET>
    (
        LOOKAHEAD({ at(1, "time") && at(2, "zone") }) <IDENTIFIER> <IDENTIFIER> { setting = "time_zone"; }
    |   name = CompoundIdentifier() ( <EQ> | <TO> ) { setting = String.join(".", name.names); }
    )
    value = OptionValue()
    { return new Statement.Assign(setting, value); }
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

boolean IfNotExists() : {}
{
    LOOKAHEAD(2) <IF> <NOT> <EXISTS> { return true; }
|   { return false; }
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
