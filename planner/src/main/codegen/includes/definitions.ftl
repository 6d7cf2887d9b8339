<#-- CREATE, ALTER and DROP. -->

Statement Create() :
{
    boolean orReplace = false;
    boolean temporary;
    Statement statement = null;
}
{
    <CREATE> [ <OR> <REPLACE> { orReplace = true; } ]
    {
        temporary = skip("local") || skip("global") || at(1, "temp") || at(1, "temporary");
        if (temporary && !skip("temp")) {
            expect("temporary");
        }
        if ((orReplace || temporary) && (at(1, UNIQUE) || at(1, INDEX) || at(1, "schema"))) {
            throw syntaxError(getToken(1));
        }
    }
    (
        <TABLE> statement = CreateTable(Creation(orReplace, temporary))
    |   <VIEW> statement = CreateView(Creation(orReplace, temporary))
    |   statement = CreateIndex()
    |   LOOKAHEAD({ at(1, "schema") }) <IDENTIFIER> statement = CreateSchema(IfNotExists())
    |   ( <IDENTIFIER> | <MATERIALIZED> | <RECURSIVE> ) { refuse("CREATE " + upper(token)); }
    )
    {
        if (parameterCount() > 0 && !(statement instanceof Statement.CreateTableAs)) {
            refuse("a parameter in a view or a table's definition");
        }
        return statement;
    }
}

Statement.Creation Creation(boolean orReplace, boolean temporary) :
{
    boolean ifNotExists;
    SqlIdentifier name;
}
{
    ifNotExists = IfNotExists() name = TableName()
    {
        if (orReplace && ifNotExists) {
            throw Errors.at(getPos(), SqlState.SYNTAX_ERROR, "OR REPLACE contradicts IF NOT EXISTS; remove one");
        }
        return new Statement.Creation(name, temporary, orReplace, ifNotExists);
    }
}

Statement CreateSchema(boolean ifNotExists) :
{
    SqlIdentifier name;
}
{
    name = SimpleIdentifier() { return new Statement.CreateSchema(name.getSimple(), ifNotExists); }
}

Statement CreateTable(Statement.Creation how) :
{
    List<SqlIdentifier> names;
    List<TableChange> elements = new ArrayList<TableChange>();
    SqlNode query;
}
{
    LOOKAHEAD(ColumnNames() <AS>)
    names = ColumnNames() <AS> query = SqlStmt()
    { return new Statement.CreateTableAs(how, names, query); }
|
    <LPAREN> TableElement(elements, false) ( <COMMA> TableElement(elements, false) )* <RPAREN>
    [ <ON> OnCommit(how) ]
    { return new Statement.CreateTable(how, elements); }
}

/** A temporary table keeps its rows in any case. */
JAVACODE void OnCommit(Statement.Creation how) {
    expect("commit");
    if (!how.temporary()) {
        throw Errors.at(getPos(), SqlState.INVALID_TABLE_DEFINITION, "ON COMMIT is only for temporary tables");
    } else if (!skip("preserve")) {
        refuse("ON COMMIT with anything but PRESERVE ROWS");
    }
    expect("rows");
}

void TableElement(List<TableChange> elements, boolean ifNotExists) :
{
    SqlIdentifier column;
    SqlIdentifier name;
    DeclaredType type;
    String defaultSql = null;
    List<TableChange> constraints = new ArrayList<TableChange>();
    boolean primary;
}
{
    column = SimpleIdentifier() type = DeclaredType()
    (
        name = ConstraintName()
        (
            <NOT> <NULL> { constraints.add(new TableChange.SetNullable(column, false)); }
        |   <NULL>
        |   primary = KeyKind() { constraints.add(new TableChange.AddKey(name, primary, List.of(column))); }
        |   CheckConstraint(name, constraints)
        |   <DEFAULT_> { if (defaultSql != null) { throw syntaxError(token); } }
            defaultSql = ExpressionText(Precedence.PATTERN)
        |   ( <REFERENCES> | <COLLATE> ) { refuse(upper(token) + " on a column"); }
        )
    )*
    {
        if (skip("generated")) {
            refuse("a generated column");
        }
        elements.add(new TableChange.AddColumn(column, type.type(), ifNotExists, defaultSql, constraints));
    }
|
    name = ConstraintName()
    (
        primary = KeyKind() { elements.add(new TableChange.AddKey(name, primary, NameList())); }
    |   CheckConstraint(name, elements)
    |   <FOREIGN> { refuse("FOREIGN KEY"); }
    |   <LIKE> { refuse("LIKE in CREATE TABLE"); }
    )
}

/** Returns null if the constraint is given no name. */
SqlIdentifier ConstraintName() :
{
    SqlIdentifier name = null;
}
{
    [ <CONSTRAINT> name = SimpleIdentifier() ] { return name; }
}

void CheckConstraint(SqlIdentifier name, List<TableChange> constraints) : {}
{
    <CHECK> <LPAREN> { constraints.add(new TableChange.AddCheck(name, ExpressionText(Precedence.NONE))); } <RPAREN>
}

String ExpressionText(Precedence floor) :
{
    Token first = getToken(1);
}
{
    Operand(floor) { return textFrom(first); }
}

/** Returns whether the key is the primary one. */
boolean KeyKind() : {}
{
    <PRIMARY> <KEY> { return true; }
|   <UNIQUE> [ <NULLS> [ <NOT> { refuse("NULLS NOT DISTINCT"); } ] <DISTINCT> ] { return false; }
}

Statement CreateView(Statement.Creation how) :
{
    List<SqlIdentifier> columns;
    Token first;
    SqlNode query;
}
{
    columns = ColumnNames() <AS> { first = getToken(1); } query = SqlStmt()
    { return new Statement.CreateView(how, columns, query, textFrom(first)); }
}

Statement CreateIndex() :
{
    boolean unique = false;
    boolean ifNotExists;
    SqlIdentifier name = null;
    SqlIdentifier table;
    List<SqlIdentifier> columns = new ArrayList<SqlIdentifier>();
}
{
    [ <UNIQUE> { unique = true; } ] <INDEX> ifNotExists = IfNotExists()
    [ name = SimpleIdentifier() ] <ON> table = TableName() [ <USING> SimpleIdentifier() ]
    <LPAREN> IndexColumn(columns) ( <COMMA> IndexColumn(columns) )* <RPAREN>
    [ <WHERE> { refuse("a partial index"); } | <NULLS> { refuse("NULLS [NOT] DISTINCT on an index"); } ]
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

Statement Alter() :
{
    boolean ifExists;
    SqlIdentifier table;
    SqlIdentifier column;
    List<TableChange> actions = new ArrayList<TableChange>();
}
{
    <IDENTIFIER> ( <TABLE> | <VIEW> | ( <INDEX> | <IDENTIFIER> ) { refuse("ALTER " + upper(token)); } )
    ifExists = IfExists() [ <ONLY> ] table = TableName()
    (
        LOOKAHEAD({ at(1, "rename") }) <IDENTIFIER> { skip("column"); }
        (
            <TO> { return new Statement.Rename(table, ifExists, SimpleIdentifier().getSimple()); }
        |   <CONSTRAINT> { refuse("RENAME CONSTRAINT"); }
        |   column = SimpleIdentifier() <TO> { actions.add(new TableChange.RenameColumn(column, SimpleIdentifier())); }
        )
    |   AlterAction(actions) ( <COMMA> AlterAction(actions) )*
    )
    {
        if (parameterCount() > 0) {
            refuse("a parameter in a table's definition");
        }
        return new Statement.Alter(table, ifExists, actions);
    }
}

void AlterAction(List<TableChange> actions) :
{
    boolean ifExists;
    SqlIdentifier name;
}
{
    LOOKAHEAD({ at(1, "add") }) <IDENTIFIER> { skip("column"); } TableElement(actions, IfNotExists())
|   LOOKAHEAD({ at(1, "alter") }) <IDENTIFIER> { skip("column"); } AlterColumn(actions, SimpleIdentifier())
|   LOOKAHEAD(2) <DROP> <CONSTRAINT> ifExists = IfExists() name = SimpleIdentifier() Cascade()
    { actions.add(new TableChange.DropConstraint(name, ifExists)); }
|   <DROP> { skip("column"); } ifExists = IfExists() name = SimpleIdentifier()
    { actions.add(new TableChange.DropColumn(name, ifExists, Cascade())); }
|   ( <SET> | <IDENTIFIER> ) { refuse("ALTER TABLE ... " + upper(token)); }
}

void AlterColumn(List<TableChange> actions, SqlIdentifier column) : {}
{
    LOOKAHEAD({ at(1, "type") || (at(1, SET) && at(2, "data")) }) ( <SET> | <IDENTIFIER> )
    { refuse("changing a column's type"); }
|   <SET>
    (
        <DEFAULT_> { actions.add(new TableChange.SetDefault(column, ExpressionText(Precedence.NONE))); }
    |   <NOT> <NULL> { actions.add(new TableChange.SetNullable(column, false)); }
    )
|   <DROP>
    (
        <DEFAULT_> { actions.add(new TableChange.SetDefault(column, null)); }
    |   <NOT> <NULL> { actions.add(new TableChange.SetNullable(column, true)); }
    )
}

Statement Drop() :
{
    Statement.Target target;
    boolean ifExists;
    List<SqlIdentifier> names;
}
{
    <DROP>
    ( <TABLE> | <VIEW> | <INDEX> | <IDENTIFIER> { if (!at(0, "schema")) { refuse("DROP " + upper(token)); } } )
    { target = Statement.Target.valueOf(upper(token)); }
    ifExists = IfExists() names = ObjectNames()
    { return new Statement.Drop(target, ifExists, names, Cascade()); }
}

/** With no sequences or foreign keys, the options have nothing to act on. */
Statement Truncate() :
{
    List<SqlIdentifier> names;
}
{
    <IDENTIFIER> [ <TABLE> ] [ <ONLY> ] names = ObjectNames()
    { if (skip("restart") || skip("continue")) { expect("identity"); } }
    Cascade()
    { return new Statement.Truncate(names); }
}

List<SqlIdentifier> ObjectNames() :
{
    SqlIdentifier name;
    List<SqlIdentifier> names = new ArrayList<SqlIdentifier>();
}
{
    name = TableName() { names.add(name); } ( <COMMA> name = TableName() { names.add(name); } )*
    { return names; }
}

boolean Cascade() : {}
{
    <CASCADE> { return true; }
|   [ <RESTRICT> ] { return false; }
}

boolean IfExists() : {}
{
    LOOKAHEAD(2) <IF> <EXISTS> { return true; }
|   { return false; }
}

boolean IfNotExists() : {}
{
    LOOKAHEAD(2) <IF> <NOT> <EXISTS> { return true; }
|   { return false; }
}
