package dev.tufa.planner.session;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.Guesses;
import dev.tufa.adapter.file.Rejects;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.planner.parse.ParsedStatement;

/** Lets a caller write a result with a file format's own writer, to a stream of the caller's. */
public final class Printing {
    private Printing() {}

    /** Returns what a writer needs to know of a connection. */
    public static FileContext contextOf(Session session) {
        Database database = session.database();
        return new FileContext(
                database.environment(session.settings()),
                new Cancellation(),
                session.settings().timeZone(),
                ParsedStatement::parseType,
                new Guesses(database.settledTypes()),
                new Rejects());
    }
}
