<#-- ATTACH and DETACH. No error here may quote the text, which holds a password. -->

Statement Attach() :
{
    Map<Statement.Attach.Part, Statement.Text> parts = new LinkedHashMap<Statement.Attach.Part, Statement.Text>();
    boolean ifNotExists = false;
    Statement.Text url;
    SqlIdentifier name;
}
{
    <IDENTIFIER> { skip("database"); }
    [ <IF> <NOT> <EXISTS> { ifNotExists = true; } ]
    url = TextOrParameter() { parts.put(Statement.Attach.Part.URL, url); }
    <AS> name = SimpleIdentifier()
    [ <LPAREN> AttachOption(parts) ( <COMMA> AttachOption(parts) )* <RPAREN> ]
    { return new Statement.Attach(name.getSimple(), ifNotExists, parts); }
}

void AttachOption(Map<Statement.Attach.Part, Statement.Text> parts) :
{
    Statement.Attach.Part part;
    Statement.Text value;
}
{
    <IDENTIFIER>
    {
        if (at(0, "read_only")) {
            skip("true");
            return;
        }
        part = at(0, "user") || at(0, "password") || at(0, "text_columns")
                ? Statement.Attach.Part.valueOf(upper(token))
                : null;
        if (part == null || parts.containsKey(part)) {
            throw Errors.at(getPos(), SqlState.INVALID_PARAMETER_VALUE,
                    "the options of ATTACH are USER, PASSWORD, TEXT_COLUMNS and READ_ONLY, each at most once");
        }
    }
    value = TextOrParameter() { parts.put(part, value); }
}

Statement.Text TextOrParameter() :
{
    String text;
    SqlDynamicParam parameter;
}
{
    text = Text() { return new Statement.Text(text, -1); }
|   parameter = DynamicParam() { return new Statement.Text(null, parameter.getIndex()); }
}

Statement Detach() :
{
    boolean ifExists = false;
    SqlIdentifier name;
}
{
    <IDENTIFIER> { if (!at(2, EOF) && !at(2, SEMICOLON)) { skip("database"); } }
    [ LOOKAHEAD(2) <IF> <EXISTS> { ifExists = true; } ]
    name = SimpleIdentifier()
    { return new Statement.Detach(name.getSimple(), ifExists); }
}
