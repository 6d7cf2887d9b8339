<#-- Arrays, rows and maps: their constructors, subscripts and types. -->

SqlNode ArrayConstructor() :
{
    SqlNode query;
    SqlParserPos place = place(getToken(1));
    List<SqlNode> items = new ArrayList<SqlNode>();
}
{
    [ <ARRAY> [ query = ParenthesizedExpression(ExprContext.ACCEPT_QUERY) { return SubqueryForms.array(query, place); } ] ]
    <LBRACKET> [ Argument(items) [ <FOR> { refuse("a list comprehension"); } ] ( <COMMA> Argument(items) )* ] <RBRACKET>
    { return Composites.ARRAY.createCall(place, items); }
}

SqlNode RowConstructor() :
{
    SqlParserPos place = place(getToken(1));
    List<SqlNode> items = new ArrayList<SqlNode>();
}
{
    <ROW> <LPAREN> Argument(items) ( <COMMA> Argument(items) )* <RPAREN>
    { return Operators.ROW.createCall(place, items); }
}

/** Parses DuckDB's row with named fields, such as {'a': 1, 'b': 2}. */
SqlNode NamedFields() :
{
    SqlParserPos place = place(getToken(1));
    List<String> names = new ArrayList<String>();
    List<SqlNode> values = new ArrayList<SqlNode>();
}
{
    <LBRACE> NamedField(names, values) ( <COMMA> NamedField(names, values) )* <RBRACE>
    { return Composites.struct(names).createCall(place, values); }
}

void NamedField(List<String> names, List<SqlNode> values) :
{ String name; }
{
    ( name = Word() | name = Text() ) { names.add(name); } <COLON> Argument(values)
}

/** Parses MAP {key: value, ...}. */
SqlNode MapConstructor() :
{
    SqlParserPos place = place(getToken(1));
    List<SqlNode> items = new ArrayList<SqlNode>();
}
{
    <IDENTIFIER> <LBRACE>
    [ Argument(items) <COLON> Argument(items) ( <COMMA> Argument(items) <COLON> Argument(items) )* ]
    <RBRACE>
    { return Composites.MAP.createCall(place, items); }
}

/** Parses a subscript, a slice or a field's name after a value. */
SqlNode Selector(SqlNode value) :
{
    SqlParserPos place = place(getToken(1));
    SqlNode first = null;
    SqlNode last = null;
    String name;
}
{
    <DOT> ( name = Word() { return CompositeNodes.field(value, name, place); } | <STAR> { return Wildcards.fields(value, place); } )
|   <LBRACKET> [ first = Operand(Precedence.NONE) ]
    (
        <RBRACKET>
        {
            if (first == null) {
                throw syntaxError(token);
            }
            return CompositeNodes.subscript(value, first, place);
        }
    |   <COLON> [ last = Operand(Precedence.NONE) ] <RBRACKET>
        { return CompositeNodes.slice(value, first, last, place); }
    )
}

/** Parses a type. As in PostgreSQL, the size in an array's brackets means nothing. */
DeclaredType DeclaredType() :
{
    List<Field> fields = new ArrayList<Field>();
    DeclaredType type;
    DeclaredType value;
}
{
    { enter(); }
    (
        LOOKAHEAD({ (at(1, "row") || at(1, "struct")) && at(2, LPAREN) })
        Word() <LPAREN> TypedField(fields) ( <COMMA> TypedField(fields) )* <RPAREN>
        { type = DeclaredType.struct(fields); }
    |   LOOKAHEAD({ at(1, "map") && at(2, LPAREN) })
        Word() <LPAREN> type = DeclaredType() <COMMA> value = DeclaredType() <RPAREN>
        { type = DeclaredType.of(Type.map(type.type(), value.type())); }
    |   type = ScalarType()
    )
    (
        ( <ARRAY> [ Brackets() ] | Brackets() )
        { type = type.array(); }
    )*
    {
        leave();
        return type;
    }
}

void Brackets() :
{}
{
    <LBRACKET> [ UnsignedIntLiteral() ] <RBRACKET>
}

void TypedField(List<Field> fields) :
{
    String name;
    DeclaredType type;
}
{
    name = Word() type = DeclaredType() { fields.add(new Field(name, type.type())); }
}
