<#-- Expressions, with PostgreSQL's precedence. -->

SqlNode Expression(ExprContext context) :
{
    Token first = getToken(1);
    SqlNode e;
}
{
    e = Operand(Precedence.NONE)
    {
        if (context == ExprContext.ACCEPT_QUERY && !e.isA(SqlKind.QUERY)) {
            throw syntaxError(first);
        }
        return e;
    }
}

/** Parses an expression whose operators all bind more tightly than {@code floor}. */
SqlNode Operand(Precedence floor) :
{
    SqlNode e;
}
{
    { enter(); }
    e = Prefixed()
    {
        for (Precedence next = nextPrecedence(); next.compareTo(floor) > 0; next = nextPrecedence()) {
            e = Infix(e, next);
        }
        leave();
        return e;
    }
}

SqlNode Prefixed() :
{
    SqlParserPos place;
    SqlNode e;
}
{
    <NOT> { place = getPos(); } e = Operand(Precedence.NOT) { return Operators.NOT.createCall(place, e); }
|   <MINUS> { place = getPos(); } e = Operand(Precedence.SIGN) { return Nodes.negate(e, place); }
|   <PLUS> { place = getPos(); } e = Operand(Precedence.SIGN) { return Operators.PLUS.createCall(place, e); }
|   <OTHER_OPERATOR> { place = getPos(); if (!at(0, "~")) { throw syntaxError(token); } }
    e = Operand(Precedence.OTHER) { return Nodes.symbol("~", place, e); }
|   e = Primary() { return e; }
}

/** Parses an operator of the given precedence, and what follows it. */
SqlNode Infix(SqlNode left, Precedence precedence) :
{
    SqlParserPos place = place(getToken(1));
    List<SqlNode> operands = new ArrayList<SqlNode>(List.of(left));
    SqlOperator operator;
    String symbol;
    SqlNode e;
    DeclaredType type;
}
{
    // One flat call, however long the chain.
    ( <OR> e = Operand(precedence) { operands.add(e); } )+ { return Operators.OR.createCall(place, operands); }
|   ( <AND> e = Operand(precedence) { operands.add(e); } )+ { return Operators.AND.createCall(place, operands); }
|   ( e = Is(left) | e = Comparison(left) | e = Pattern(left) ) { return e; }
|   (
        <PLUS> { operator = Operators.ADD; }
    |   <MINUS> { operator = Operators.SUBTRACT; }
    |   <STAR> { operator = Operators.MULTIPLY; }
    |   ( <SLASH> | <DOUBLE_SLASH> ) { operator = Operators.DIVIDE; }
    |   <PERCENT_REMAINDER> { operator = Operators.MODULO; }
    |   <CONCAT> { operator = Operators.CONCAT; }
    |   ( <CARET> | <DOUBLE_STAR> ) { operator = Operators.function("power"); }
    )
    e = Operand(precedence) { return operator.createCall(place, left, e); }
|   e = Selector(left) { return e; }
|   <IDENTIFIER> <IDENTIFIER> <IDENTIFIER>
    {
        if (!at(0, "zone")) {
            throw syntaxError(token);
        }
    }
    e = Operand(precedence) { return Operators.function("timezone").createCall(place, e, left); }
|   <DOUBLE_COLON> type = DeclaredType() { return Nodes.cast(left, type, place); }
|   ( <OTHER_OPERATOR> | <AMPERSAND> | <VERTICAL_BAR> | <LEFTSHIFT> | <LAMBDA> ) { symbol = token.image; }
    (
        e = Quantified(Nodes.symbolTest(symbol, left, place), place) { return e; }
    |   e = Operand(precedence) { return Nodes.symbol(symbol, place, left, e); }
    )
|   (
        <COLLATE> { refuse("COLLATE"); }
    
    )
    { return left; }
}

SqlNode Is(SqlNode left) :
{
    SqlParserPos place = place(getToken(1));
    boolean not = false;
    SqlNode e;
}
{
    <ISNULL> { return Operators.IS_NULL.createCall(place, left); }
|   <NOTNULL> { return Operators.IS_NOT_NULL.createCall(place, left); }
|   <IS> [ <NOT> { not = true; } ]
    (
        ( <NULL> | <UNKNOWN> { left = Nodes.condition("IS UNKNOWN", left); } )
        { return (not ? Operators.IS_NOT_NULL : Operators.IS_NULL).createCall(place, left); }
    |   ( <TRUE> | <FALSE> { left = Nodes.notIf(true, left); } )
        { return Nodes.notIf(not, Operators.IS_TRUE.createCall(place, left)); }
    |   <DISTINCT> <FROM> e = Operand(Precedence.IS)
        { return Nodes.notIf(!not, Operators.NOT_DISTINCT.createCall(place, left, e)); }
    )
}

SqlNode Comparison(SqlNode left) :
{
    SqlParserPos place = place(getToken(1));
    SqlKind kind;
    boolean all = false;
    SqlNodeList items;
    SqlNode right;
}
{
    ( <NE2> { kind = SqlKind.NOT_EQUALS; } | <DOUBLE_EQ> { kind = SqlKind.EQUALS; } | kind = comp() )
    (
        ( <ANY> | <SOME> | <ALL> { all = true; } ) items = ParenthesizedQueryOrCommaList(ExprContext.ACCEPT_SUB_QUERY)
        { return Nodes.quantified(left, kind, all, items, place); }
    |   right = Operand(Precedence.COMPARISON) { return Nodes.compare(left, kind, right, place); }
    )
}

SqlNode Pattern(SqlNode left) :
{
    SqlParserPos place = place(getToken(1));
    boolean not = false;
    List<SqlNode> operands = new ArrayList<SqlNode>(List.of(left));
    SqlOperator operator = null;
    SqlNodeList items;
    boolean symmetric = false;
    SqlNode low;
    SqlNode e;
}
{
    [ <NOT> { not = true; } ]
    (
        <IN>
        (
            LOOKAHEAD(<LPAREN>) items = ParenthesizedQueryOrCommaList(ExprContext.ACCEPT_SUB_QUERY)
            { return Nodes.notIf(not, Nodes.in(left, items, place)); }
        |   e = Operand(Precedence.PATTERN) { return Nodes.notIf(not, Nodes.call("list_contains", List.of(e, left), place)); }
        )
    |   LOOKAHEAD(( <LIKE> | <ILIKE> ) ( <ANY> | <SOME> | <ALL> )) ( <LIKE> | <ILIKE> )
        { return Quantified(Nodes.symbolTest((not ? "!" : "") + (at(0, LIKE) ? "~~" : "~~*"), left, place), place); }
    |   <BETWEEN> [ <SYMMETRIC> { symmetric = true; } ]
        low = Operand(Precedence.NOT) <AND> e = Operand(Precedence.PATTERN)
        { return Nodes.notIf(not, Nodes.between(left, low, e, symmetric, place)); }
    |   ( <LIKE> { operator = Operators.LIKE; } | <ILIKE> { operator = Operators.ILIKE; } | <SIMILAR> <TO> )
        e = Operand(Precedence.PATTERN) { operands.add(e); }
        (
            <ESCAPE> e = Operand(Precedence.PATTERN) { operands.add(e); }
        |   LOOKAHEAD(2) <LBRACE> <ESCAPE> e = Operand(Precedence.PATTERN) <RBRACE> { operands.add(e); }
        |   {}
        )
    )
    { return Nodes.notIf(not, operator == null ? Nodes.similar(operands, place) : operator.createCall(place, operands)); }
}

/** Parses ANY or ALL after an operator that matches patterns. */
SqlNode Quantified(java.util.function.UnaryOperator<SqlNode> test, SqlParserPos place) :
{
    boolean all = false;
    SqlNode patterns;
}
{
    ( <ANY> | <SOME> | <ALL> { all = true; } ) <LPAREN> patterns = OrderedQueryOrExpr(ExprContext.ACCEPT_NONCURSOR) <RPAREN>
    { return SubqueryForms.quantified(test, all, patterns, place); }
}

SqlNode Primary() :
{
    SqlParserPos place = place(getToken(1));
    SqlNode e = null;
    SqlNodeList items;
    DeclaredType type;
}
{
    (
        e = Literal()
    |   e = DynamicParam()
    |   items = ParenthesizedQueryOrCommaList(ExprContext.ACCEPT_SUB_QUERY)
        { e = items.size() == 1 ? items.get(0) : Operators.ROW.createCall(place, items.getList()); }
        { if (items.size() == 2 && skip("overlaps")) { refuse("OVERLAPS"); } }
    |   e = Case()
    |   <CAST> <LPAREN> e = Operand(Precedence.NONE) <AS> type = DeclaredType() <RPAREN>
        { e = Nodes.cast(e, type, place); }
    |   LOOKAHEAD(<IDENTIFIER> <LPAREN>, { at(1, "try_cast") })
        <IDENTIFIER> <LPAREN> e = Operand(Precedence.NONE) <AS> type = DeclaredType() <RPAREN>
        { e = Operators.tryCast(type).createCall(place, e); }
    |   <EXISTS> { ignoredList = getToken(2); } e = ParenthesizedExpression(ExprContext.ACCEPT_QUERY)
        { e = SqlStdOperatorTable.EXISTS.createCall(place, e); }
    |   e = ArrayConstructor()
    |   e = NamedFields()
    |   LOOKAHEAD(<ROW> <LPAREN>) e = RowConstructor()
    |   LOOKAHEAD({ at(1, "map") && at(2, LBRACE) }) e = MapConstructor()
    |   LOOKAHEAD({ atLongTimeType() })
        type = ScalarType() { e = Nodes.cast(Nodes.text(Text(), place), type, place); }
    |   <LBRACE_FN> e = EscapedFunction() <RBRACE>
    |   ( <LEFT> | <RIGHT> ) e = Call(token.image, place)
    |   LOOKAHEAD(<INTERVAL> ( <QUOTED_STRING> | <UNSIGNED_INTEGER_LITERAL> | <LPAREN> )) e = Interval()
    |   e = Named()
    )
    { return e; }
}

/** Parses the call in JDBC's escape for functions. */
SqlNode EscapedFunction() :
{
    SqlParserPos place = place(getToken(1));
    List<SqlNode> arguments = new ArrayList<SqlNode>();
    String name;
    SqlNode e;
}
{
    LOOKAHEAD(Word() <LPAREN>, { Escapes.redefines(getToken(1).image) })
    name = Word() <LPAREN> [ Argument(arguments) ( <COMMA> Argument(arguments) )* ] <RPAREN>
    { return Escapes.call(name, arguments, place); }
|   e = Primary() { return e; }
}

/** Parses what begins with a name: a call, a literal of a named type, or a column. */
SqlNode Named() :
{
    SqlIdentifier name;
    SqlNode e;
    String text;
}
{
    name = CompoundIdentifier()
    (
        LOOKAHEAD(<LPAREN>) e = Call(name.toString(), name.getParserPosition()) { return e; }
    |   text = Text()
        {
            SqlParserPos place = name.getParserPosition();
            return Nodes.cast(Nodes.text(text, place), Nodes.type(name.toString(), List.of(), place), place);
        }
    |   { return Nodes.name(Nodes.withoutCatalog(name, 4)); }
    )
}

SqlNode Literal() :
{
    SqlParserPos place = place(getToken(1));
    String text;
    Type type;
}
{
    ( <UNSIGNED_INTEGER_LITERAL> | <DECIMAL_NUMERIC_LITERAL> )
    {
        SqlNode number = SqlLiteral.createExactNumeric(token.image, place);
        return token.image.endsWith(".") ? Nodes.cast(number, Nodes.type("numeric", List.of(), place), place) : number;
    }
|   <APPROX_NUMERIC_LITERAL> { return SqlLiteral.createApproxNumeric(token.image, place); }
|   text = Text() { return Nodes.text(text, place); }
|   ( <TRUE> | <FALSE> ) { return SqlLiteral.createBoolean(token.kind == TRUE, place); }
|   <NULL> { return SqlLiteral.createNull(place); }
|   ( <LBRACE_D> { type = Type.DATE; } | <LBRACE_T> { type = Type.TIME; } | <LBRACE_TS> { type = Type.TIMESTAMP; } ) text = Text() <RBRACE>
    { return Nodes.cast(Nodes.text(text, place), type); }
|   <BINARY_STRING_LITERAL>
    {
        text = "\\x" + token.image.substring(2, token.image.length() - 1);
        return Nodes.cast(Nodes.text(text, place), Type.VARBINARY);
    }
|   <UNICODE_STRING_LITERAL> { refuse("a U& string"); return null; }
}

String Text() : {}
{
    ( <QUOTED_STRING> | <PREFIXED_STRING_LITERAL> ) { return SqlParserUtil.parseString(token.image); }
|   <DOLLAR_STRING> { return DollarQuotes.text(token.image); }
|   <C_STYLE_ESCAPED_STRING_LITERAL>
    {
        try {
            return SqlParserUtil.parseCString(token.image);
        } catch (SqlParserUtil.MalformedUnicodeEscape e) {
            throw Errors.at(getPos(), SqlState.INVALID_ESCAPE_SEQUENCE, "invalid escape in " + token.image);
        }
    }
}

SqlNode Interval() :
{
    SqlParserPos place;
    String text;
    Intervals.Fields fields;
    SqlNode amount;
    int unit;
}
{
    <INTERVAL> { place = getPos(); }
    (
        text = Text()
        (
            LOOKAHEAD({ Intervals.unit(getToken(1).image) >= 0 })
            fields = IntervalFields() { return Intervals.literal(text, fields, place); }
        |   { return Nodes.cast(Nodes.text(text, place), Nodes.type("interval", List.of(), place), place); }
        )
    |   amount = Primary() unit = IntervalUnit() { return Intervals.times(amount, unit, place); }
    )
}

Intervals.Fields IntervalFields() :
{
    int first;
    int last;
}
{
    first = IntervalUnit() { last = first; } [ <TO> last = IntervalUnit() ]
    { return Intervals.fields(first, last, getPos()); }
}

int IntervalUnit() :
{
    int unit;
    List<Integer> sizes;
}
{
    <IDENTIFIER> { unit = Intervals.unit(token.image); if (unit < 0) { throw syntaxError(token); } }
    sizes = Sizes()
    { Intervals.checkPlaces(unit, sizes, getPos()); return unit; }
}

SqlNode Case() :
{
    SqlParserPos place;
    SqlNode subject = null;
    SqlNode e;
    List<SqlNode> operands = new ArrayList<SqlNode>();
}
{
    <CASE> { place = getPos(); }
    [
        subject = Operand(Precedence.NONE)
        // Each WHEN holds a copy of the subject.
        { subject = Subjects.once(subject); }
    ]
    (
        <WHEN> e = Operand(Precedence.NONE)
        { operands.add(subject == null ? e : Nodes.compare(subject, SqlKind.EQUALS, e, e.getParserPosition())); }
        <THEN> e = Operand(Precedence.NONE) { operands.add(e); }
    )+
    ( <ELSE> e = Operand(Precedence.NONE) | { e = SqlLiteral.createNull(place); } ) <END>
    { operands.add(e); return Operators.CASE.createCall(place, operands); }
}

/** Parses a call from its opening parenthesis on. */
SqlNode Call(String name, SqlParserPos place) :
{
    List<SqlNode> arguments = new ArrayList<SqlNode>();
    CallClauses clauses = new CallClauses(place);
    SqlNodeList order;
    SqlNode e;
}
{
    <LPAREN>
    {
        switch (name.toLowerCase(Locale.ROOT)) {
            case "extract": ExtractArguments(arguments); break;
            case "make_interval": IntervalArguments(arguments); break;
            case "position": PositionArguments(arguments); name = "strpos"; break;
            case "overlay": OverlayArguments(arguments); break;
            case "substring": SubstringArguments(arguments); break;
            case "trim": name = TrimArguments(arguments); break;
            default: function(name, place); Arguments(name, arguments, clauses); break;
        }
    }
    <RPAREN>
    [ LOOKAHEAD(2) <WITHIN> <GROUP> <LPAREN> order = OrderBy(true) <RPAREN> { clauses.orderBy(order, true); } ]
    [ LOOKAHEAD(2) <FILTER> <LPAREN> [ <WHERE> ] e = Condition("FILTER") <RPAREN> { clauses.filter(e); } ]
    // In lag(abs(x) IGNORE NULLS), the words belong to the outer call.
    [ LOOKAHEAD(NullTreatment(clauses), { getToken(3).kind != RPAREN }) NullTreatment(clauses) ]
    [ <OVER> ( e = SimpleIdentifier() | e = WindowSpecification() ) { clauses.over(e); } ]
    { return clauses.call(function(name, place), arguments); }
}

void Arguments(String name, List<SqlNode> arguments, CallClauses clauses) :
{
    SqlNodeList order;
}
{
    [
        <STAR> { if (!name.equalsIgnoreCase("count")) { throw syntaxError(token); } }
    |   [ <ALL> | <DISTINCT> { clauses.distinct(); } ]
        Argument(arguments) ( <COMMA> Argument(arguments) )*
        [ order = OrderBy(true) { clauses.orderBy(order, false); } ]
        [ NullTreatment(clauses) ]
    ]
}

void NullTreatment(CallClauses clauses) : {}
{
    ( <RESPECT> | <IGNORE> { clauses.ignoreNulls(); } ) <NULLS>
}

void Argument(List<SqlNode> arguments) :
{
    SqlNode e;
}
{
    {
        if (at(1, "lambda") && at(2, IDENTIFIER) && (at(3, COLON) || at(3, COMMA))) {
            getNextToken();
            refuse("a lambda");
        } else if (at(2, DOT) && at(3, STAR)) {
            getNextToken();
            refuse("all columns of a table as one value");
        }
    }
    e = Operand(Precedence.NONE) { arguments.add(e); }
}

void ExtractArguments(List<SqlNode> arguments) :
{
    String field;
}
{
    ( field = Word() | field = Text() ) { arguments.add(Nodes.text(field, getPos())); } <FROM> Argument(arguments)
}

void IntervalArguments(List<SqlNode> arguments) : {}
{
    [ IntervalArgument(arguments) ( <COMMA> IntervalArgument(arguments) )* ]
    { Intervals.fillGaps(arguments, getPos()); }
}

void IntervalArgument(List<SqlNode> arguments) :
{
    SqlIdentifier name;
    SqlNode e;
}
{
    LOOKAHEAD(SimpleIdentifier() ( <NAMED_ARGUMENT_ASSIGNMENT> | <COLON> <EQ> ))
    name = SimpleIdentifier() ( <NAMED_ARGUMENT_ASSIGNMENT> | <COLON> <EQ> ) e = Operand(Precedence.NONE)
    { Intervals.setArgument(arguments, name, e); }
|   Argument(arguments)
}

void PositionArguments(List<SqlNode> arguments) :
{
    SqlNode sought;
}
{
    sought = Operand(Precedence.PATTERN) <IN> Argument(arguments) { arguments.add(sought); }
}

void OverlayArguments(List<SqlNode> arguments) : {}
{
    Argument(arguments)
    (
        <IDENTIFIER> { if (!at(0, "placing")) { throw syntaxError(token); } }
        Argument(arguments) <FROM> Argument(arguments) [ <FOR> Argument(arguments) ]
    |   ( <COMMA> Argument(arguments) )*
    )
}

void SubstringArguments(List<SqlNode> arguments) : {}
{
    Argument(arguments)
    (
        <FROM> Argument(arguments) [ <FOR> Argument(arguments) ]
    |   <FOR> { arguments.add(SqlLiteral.createExactNumeric("1", getPos())); } Argument(arguments)
    |   ( <COMMA> Argument(arguments) )*
    )
}

/** Returns the name of the function that trims the sides asked for. */
String TrimArguments(List<SqlNode> arguments) :
{
    String name = "trim";
}
{
    [ <BOTH> | <LEADING> { name = "ltrim"; } | <TRAILING> { name = "rtrim"; } ]
    (
        <FROM> Argument(arguments)
    |   Argument(arguments)
        [ <FROM> Argument(arguments) { Collections.reverse(arguments); } | <COMMA> Argument(arguments) ]
    )
    { return name; }
}

DeclaredType ScalarType() :
{
    SqlParserPos place = place(getToken(1));
    String name;
    List<Integer> sizes;
    Intervals.Fields fields;
}
{
    <INTERVAL>
    (
        LOOKAHEAD({ Intervals.unit(getToken(1).image) >= 0 })
        fields = IntervalFields() { return Intervals.type(fields, place); }
    |   sizes = Sizes() { return Nodes.type("interval", sizes, place); }
    )
|   ( <IDENTIFIER> | <ROW> ) { name = token.image; }
    [ LOOKAHEAD({ at(1, "precision") || at(1, "varying") }) <IDENTIFIER> { name += " " + token.image; } ]
    sizes = Sizes()
    [
        LOOKAHEAD({ !at(1, "at") && at(2, "time") && at(3, "zone") })
        ( <WITH> | <IDENTIFIER> ) { name += " " + token.image + " time zone"; } <IDENTIFIER> <IDENTIFIER>
    ]
    
    { return Nodes.type(name, sizes, place); }
}

/** Parses numbers in parentheses, if there are any. */
List<Integer> Sizes() :
{
    List<Integer> sizes = new ArrayList<Integer>();
    int size;
}
{
    [
        <LPAREN> size = UnsignedIntLiteral() { sizes.add(size); }
        [ <COMMA> size = UnsignedIntLiteral() { sizes.add(size); } ] <RPAREN>
    ]
    { return sizes; }
}

/** Parses names separated by dots. After a dot, a reserved word is a name too. */
SqlIdentifier CompoundIdentifier() :
{
    List<String> names = new ArrayList<String>();
    List<SqlParserPos> places = new ArrayList<SqlParserPos>();
    String name;
}
{
    AddIdentifierSegment(names, places)
    ( <DOT> name = Word() { names.add(name); places.add(getPos()); } )*
    { return new SqlIdentifier(names, null, places.get(0), places); }
}

/** Parses the name of a table, view or index, which may begin with the catalog's. */
SqlIdentifier TableName() :
{
    SqlIdentifier name;
}
{
    name = CompoundIdentifier() { return Nodes.withoutCatalog(name, 3); }
}

String Word() :
{
    SqlIdentifier name;
    String word;
}
{
    name = SimpleIdentifier() { return name.getSimple(); }
|   word = ReservedKeyWord() { return word; }
}
