package dev.tufa.exec.registry;

import java.time.Instant;
import java.time.ZonedDateTime;

/** What a function may know of the statement that it runs in. */
public interface StatementContext {
    /** Returns when the statement's transaction began, in the connection's time zone. */
    ZonedDateTime start();

    /** Returns when the statement itself began. */
    Instant statementStart();

    /** Returns the schema in which the connection creates tables. */
    String schema();

    /** Returns the functions that the connection has defined. */
    UserFunctions functions();

    /** Returns the check that throws once the statement is cancelled, for code that may spend long on one batch. */
    Runnable cancellationCheck();
}
