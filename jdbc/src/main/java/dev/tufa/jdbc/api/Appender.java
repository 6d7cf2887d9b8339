package dev.tufa.jdbc.api;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows for one table, value by value, and adds all of them or none on {@link #commit}. For one thread.
 *
 * <p>A value must be one that its column can hold exactly. Once one is refused, every later call but {@link #close}
 * fails, so that no part of the rows is committed by mistake.
 */
public interface Appender extends AutoCloseable {
    /** Adds the next value of the current row. */
    Appender add(long value) throws SQLException;

    /** Adds the next value of the current row. */
    Appender add(double value) throws SQLException;

    /** Adds the next value of the current row: null, or an object of any class that a record's component may have. */
    Appender add(@Nullable Object value) throws SQLException;

    /** Ends the current row, which must have a value for each column. */
    void endRow() throws SQLException;

    /** Adds a whole row. */
    void addRow(@Nullable Object... values) throws SQLException;

    /** Inserts the rows since the last commit as one statement, and returns how many they are. More may follow. */
    long commit() throws SQLException;

    /** Discards the rows that were not committed. */
    @Override
    void close();
}
