package dev.tufa.bench.engine;

import dev.tufa.bench.answer.Answer;
import dev.tufa.bench.answer.Reading;
import java.io.IOException;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;

/** One database, empty at first. */
public abstract sealed class Engine implements AutoCloseable permits Connected, Forked {
    private final String name;

    Engine(String name) {
        this.name = name;
    }

    /** An answer, and the time from {@code executeQuery} until its last cell was read. */
    public record Run(Answer answer, double millis) implements Serializable {}

    /** Opens an engine, in this process or in one to which it is sent. */
    public interface Opener extends Serializable {
        Engine open() throws SQLException, IOException;
    }

    /** The name in reports. */
    public String name() {
        return name;
    }

    /** Runs the statements that create and fill tables. */
    public void load(List<String> statements) throws SQLException {
        for (String sql : statements) {
            execute(sql);
        }
    }

    /** Runs a query and keeps its whole result. */
    public final Run run(String sql) throws SQLException {
        return run(sql, Reading.ROWS);
    }

    /** Runs a query and reads its whole result. */
    public abstract Run run(String sql, Reading reading) throws SQLException;

    /** Runs a statement that gives no rows. */
    public abstract void execute(String sql) throws SQLException;

    /** A reading of the memory in use. Only the difference between two readings has a meaning. */
    public abstract long memoryBytes() throws SQLException;

    /** The size of the database's files, which is zero if it is in memory. */
    public abstract long diskBytes() throws SQLException;

    @Override
    public abstract void close() throws SQLException, IOException;
}
