<#-- Statements that begin and end transactions, and CHECKPOINT. -->

Statement Control() :
{
    Statement.Control.Verb verb;
}
{
    LOOKAHEAD({ at(1, "begin") }) <IDENTIFIER> { skipTransactionWord(); }
    { return new Statement.Control(Statement.Control.Verb.BEGIN, TransactionModes(false), ""); }
|   LOOKAHEAD({ at(1, "start") }) <IDENTIFIER> { expect("transaction"); }
    { return new Statement.Control(Statement.Control.Verb.BEGIN, TransactionModes(false), ""); }
|   LOOKAHEAD({ at(1, "commit") || at(1, END) }) ( <IDENTIFIER> | <END> ) { skipTransactionWord(); }
    { verb = Chained() ? Statement.Control.Verb.COMMIT_AND_CHAIN : Statement.Control.Verb.COMMIT; }
    { return new Statement.Control(verb, null, ""); }
|   LOOKAHEAD({ at(1, "rollback") || at(1, "abort") }) <IDENTIFIER> { skipTransactionWord(); }
    [ <TO> { return new Statement.Control(Statement.Control.Verb.ROLLBACK_TO, null, SavepointName()); } ]
    { verb = Chained() ? Statement.Control.Verb.ROLLBACK_AND_CHAIN : Statement.Control.Verb.ROLLBACK; }
    { return new Statement.Control(verb, null, ""); }
|   LOOKAHEAD({ at(1, "savepoint") }) <IDENTIFIER>
    { return new Statement.Control(Statement.Control.Verb.SAVEPOINT, null, SimpleIdentifier().getSimple()); }
|   LOOKAHEAD({ at(1, "release") }) <IDENTIFIER>
    { return new Statement.Control(Statement.Control.Verb.RELEASE, null, SavepointName()); }
|   LOOKAHEAD({ at(1, "checkpoint") }) <IDENTIFIER>
    { return new Statement.Control(Statement.Control.Verb.CHECKPOINT, null, ""); }
|   <SET>
    {
        verb = Statement.Control.Verb.SET_MODES;
        if (skip("session")) {
            expect("characteristics");
            expect("as");
            verb = Statement.Control.Verb.SET_DEFAULT_MODES;
        }
        expect("transaction");
        return new Statement.Control(verb, TransactionModes(true), "");
    }
}

JAVACODE boolean atControl() {
    return at(1, SET)
            ? at(2, "transaction") || (at(2, "session") && at(3, "characteristics"))
            : List.of("BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE", "CHECKPOINT")
                    .contains(upper(getToken(1)));
}

JAVACODE void skipTransactionWord() {
    if (!skip("work")) {
        skip("transaction");
    }
    if (skip("prepared")) {
        refuse("a prepared transaction");
    }
}

boolean Chained() : {}
{
    [ <AND> [ <NO> { expect("chain"); return false; } ] { expect("chain"); return true; } ] { return false; }
}

String SavepointName() : {}
{
    { if (!at(2, EOF) && !at(2, SEMICOLON)) { skip("savepoint"); } }
    { return SimpleIdentifier().getSimple(); }
}

/** Parses a list of modes, and returns whether it says READ ONLY, or null if it says neither that nor READ WRITE. */
JAVACODE Boolean TransactionModes(boolean required) {
    Boolean readOnly = null;
    for (boolean due = required; due || !(at(1, EOF) || at(1, SEMICOLON)); due = skip(",")) {
        if (skip("isolation")) {
            IsolationLevel();
        } else if (skip("read")) {
            readOnly = skip("only");
            if (!readOnly) {
                expect("write");
            }
        } else {
            skip("not");
            expect("deferrable");
        }
    }
    return readOnly;
}

/** Every transaction has snapshot isolation, which gives more than the lower levels ask for. */
JAVACODE void IsolationLevel() {
    expect("level");
    if (skip("serializable")) {
        throw Errors.at(getPos(), SqlState.FEATURE_NOT_SUPPORTED,
                "SERIALIZABLE is not supported; use REPEATABLE READ, which is snapshot isolation");
    } else if (skip("repeatable")) {
        expect("read");
    } else if (!skip("snapshot")) {
        expect("read");
        if (!skip("committed")) {
            expect("uncommitted");
        }
    }
}
