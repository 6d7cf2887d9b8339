<#-- INSERT, UPDATE, DELETE and MERGE. -->

JAVACODE boolean beginsWrite(Token first) {
    return first.kind == INSERT
        || first.kind == IDENTIFIER && List.of("UPDATE", "DELETE", "MERGE").contains(upper(first));
}

/** Looks ahead to the token that follows the last query of the WITH clause that comes next. */
JAVACODE Token afterWithList() {
    int depth = 0;
    for (Token current = getToken(1); current.kind != EOF; current = current.next) {
        if (current.next == null) {
            current.next = token_source.getNextToken();
        }
        depth += current.kind == LPAREN ? 1 : current.kind == RPAREN ? -1 : 0;
        if (depth == 0 && current.kind == RPAREN && current.next.kind != COMMA && current.next.kind != AS) {
            return current.next;
        }
    }
    return getToken(1);
}

Statement Write() :
{
    SqlNodeList with = null;
    Statement statement;
    SqlParserPos place;
    List<SqlNode> items = new ArrayList<SqlNode>();
}
{
    [ with = WithList() ]
    (
        statement = Insert(with)
    |   LOOKAHEAD({ at(1, "update") }) statement = Update(with)
    |   LOOKAHEAD({ at(1, "delete") }) statement = Delete(with)
    |   statement = Merge(with)
    )
    [
        <RETURNING> { place = getPos(); } SelectItem(items) ( <COMMA> SelectItem(items) )*
        { statement = ReturningClause.addTo(statement, items, with != null, place); }
    ]
    { return statement; }
}

Statement Insert(SqlNodeList with) :
{
    SqlIdentifier table;
    SqlIdentifier alias = null;
    List<SqlIdentifier> columns = List.of();
    SqlNode query;
    Statement.OnConflict conflict = null;
}
{
    <INSERT> [ <OR> { refuse("INSERT OR (write ON CONFLICT)"); } ] <INTO> table = TableName()
    [ <AS> alias = SimpleIdentifier() ]
    [ <BY> { refuse("INSERT BY NAME or BY POSITION"); } ]
    (
        query = Default() <VALUES>
        { query = Nodes.values(List.of(SqlNodeList.of(getPos(), new ArrayList<SqlNode>(List.of(query)))), getPos()); }
    |   [ LOOKAHEAD(2) columns = NameList() ] query = SqlStmt()
    )
    [ conflict = OnConflict() ]
    { return new Statement.Insert(new Statement.Written(table, alias), columns, addWith(with, query), conflict); }
}

Statement.OnConflict OnConflict() :
{
    List<SqlIdentifier> columns = List.of();
    SqlIdentifier constraint = null;
    RowAction update;
}
{
    <ON> expect("conflict")
    [
        columns = NameList() [ <WHERE> { refuse("a partial index"); } ]
    |   <ON> <CONSTRAINT> constraint = SimpleIdentifier()
    ]
    expect("do")
    {
        if (skip("nothing")) {
            return new Statement.OnConflict(columns, constraint, RowAction.of(RowAction.Verb.NOTHING));
        }
        expect("update");
        if (columns.isEmpty() && constraint == null) {
            throw Errors.at(getPos(), SqlState.SYNTAX_ERROR, "DO UPDATE needs a key, as in ON CONFLICT (id)");
        }
    }
    update = Assignments()
    { return new Statement.OnConflict(columns, constraint, update.when(RowAction.Match.MATCHED, OptionalWhere())); }
}

Statement Update(SqlNodeList with) :
{
    Statement.Written target;
    RowAction action;
    SqlNode source = null;
}
{
    <IDENTIFIER> target = WrittenTable() action = Assignments() [ <FROM> source = FromClause() ]
    { return new Statement.Change(with, target, source, OptionalWhere(), action); }
}

Statement Delete(SqlNodeList with) :
{
    Statement.Written target;
    SqlNode source = null;
}
{
    <IDENTIFIER> <FROM> target = WrittenTable() [ <USING> source = FromClause() ]
    { return new Statement.Change(with, target, source, OptionalWhere(), RowAction.of(RowAction.Verb.DELETE)); }
}

Statement Merge(SqlNodeList with) :
{
    Statement.Written target;
    SqlNode source;
    SqlNode on;
    List<RowAction> actions = new ArrayList<RowAction>();
}
{
    <IDENTIFIER> <INTO> target = WrittenTable() <USING> source = JoinedTables() <ON> on = Condition("ON")
    ( MergeClause(actions) )+
    { return new Statement.Merge(with, target, source, on, actions); }
}

void MergeClause(List<RowAction> actions) :
{
    RowAction.Match match = RowAction.Match.MATCHED;
    SqlNode condition = null;
    RowAction action;
}
{
    <WHEN> [ <NOT> { match = RowAction.Match.ONLY_IN_SOURCE; } ] expect("matched")
    [
        LOOKAHEAD({ match != RowAction.Match.MATCHED && at(1, BY) }) <BY>
        { if (skip("source")) { match = RowAction.Match.ONLY_IN_TARGET; } else { expect("target"); } }
    ]
    {
        for (RowAction earlier : actions) {
            if (earlier.match() == match && earlier.condition() == null) {
                throw Errors.at(getPos(), SqlState.SYNTAX_ERROR,
                    "this WHEN clause is unreachable, since an earlier one has no condition; reorder them");
            }
        }
    }
    [ <AND> condition = Condition("WHEN") ] <THEN>
    {
        if (skip("do")) {
            expect("nothing");
            action = RowAction.of(RowAction.Verb.NOTHING);
        } else if (match == RowAction.Match.ONLY_IN_SOURCE) {
            action = MergeInsert();
        } else if (skip("delete")) {
            action = RowAction.of(RowAction.Verb.DELETE);
        } else {
            expect("update");
            action = Assignments();
        }
        actions.add(action.when(match, condition));
    }
}

RowAction MergeInsert() :
{
    List<SqlIdentifier> columns;
}
{
    <INSERT>
    (
        <DEFAULT_> <VALUES> { return RowAction.of(RowAction.Verb.INSERT); }
    |   columns = ColumnNames() <VALUES> { return RowAction.of(RowAction.Verb.INSERT, columns, ValuesRow()); }
    )
}

Statement.Written WrittenTable() :
{
    SqlIdentifier table;
    SqlIdentifier alias = null;
}
{
    [ <ONLY> ] table = TableName()
    [ LOOKAHEAD([ <AS> ] SimpleIdentifier(), { !at(1, SET) }) [ <AS> ] alias = SimpleIdentifier() ]
    { return new Statement.Written(table, alias); }
}

RowAction Assignments() :
{
    List<SqlIdentifier> columns = new ArrayList<SqlIdentifier>();
    List<SqlNode> values = new ArrayList<SqlNode>();
}
{
    <SET> Assignment(columns, values) ( <COMMA> Assignment(columns, values) )*
    { return RowAction.of(RowAction.Verb.UPDATE, columns, values); }
}

void Assignment(List<SqlIdentifier> columns, List<SqlNode> values) :
{
    SqlIdentifier column;
    List<SqlIdentifier> names;
}
{
    column = SimpleIdentifier()
    [ <DOT> { throw Errors.at(getPos(), SqlState.UNDEFINED_COLUMN, "SET takes a column's name alone; remove \"" + column + ".\""); } ]
    <EQ> { columns.add(column); values.add(ValuesCell()); }
|
    names = NameList() <EQ> [ <ROW> ]
    {
        if (at(2, SELECT) || at(2, WITH)) {
            refuse("setting several columns from one subquery (write UPDATE ... FROM)");
        }
        columns.addAll(names);
        values.addAll(ValuesRow());
        if (columns.size() != values.size()) {
            throw Errors.at(getPos(), SqlState.SYNTAX_ERROR, "SET needs one value for each of its columns");
        }
    }
}

SqlNode OptionalWhere() :
{
    SqlNode where = null;
}
{
    [ <WHERE> where = Condition("WHERE") ] { return where; }
}
