package dev.tufa.jdbc.internal.value;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns failures into the SQLException subclass that JDBC assigns to their SQLSTATE. */
public final class Errors {
    private Errors() {}

    public static SQLException of(SqlState state, @Nullable String message) {
        String code = state.code();
        return switch (code.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(message, code);
            case "0A" -> new SQLFeatureNotSupportedException(message, code);
            case "22" -> new SQLDataException(message, code);
            case "23" -> new SQLIntegrityConstraintViolationException(message, code);
            case "40" -> new SQLTransactionRollbackException(message, code);
            case "42" -> new SQLSyntaxErrorException(message, code);
            default -> new SQLException(message, code);
        };
    }

    /** Translates whatever the engine threw, keeping it as the cause. */
    public static SQLException translate(Throwable failure) {
        SQLException translated;
        if (failure instanceof TufaException known) {
            translated = of(known.state(), known.getMessage());
        } else if (failure instanceof OutOfMemoryError) {
            translated = of(SqlState.OUT_OF_MEMORY, "the JVM ran out of memory; raise -Xmx or lower memory_limit");
        } else if (failure instanceof StackOverflowError) {
            translated = of(SqlState.STATEMENT_TOO_COMPLEX, "the statement is nested too deeply; split it up");
        } else {
            translated = of(SqlState.INTERNAL_ERROR, "internal error; please report it with this exception's cause");
        }
        boolean isUsers =
                failure instanceof TufaException known && known.state() == SqlState.EXTERNAL_ROUTINE_EXCEPTION;
        translated.initCause(isUsers ? failure.getCause() : failure);
        return translated;
    }

    /** Runs a call into the engine. */
    public static <T> T guard(EngineCall<T> call) throws SQLException {
        try {
            return call.run();
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError | AssertionError | LinkageError e) {
            throw translate(e);
        }
    }

    public static void run(EngineAction action) throws SQLException {
        guard(() -> {
            action.run();
            return true;
        });
    }

    /** Turns one of the driver's errors back into the engine's, for a conversion that runs within a query. */
    public static TufaException unchecked(SQLException failure) {
        SqlState state = Arrays.stream(SqlState.values())
                .filter(each -> each.code().equals(failure.getSQLState()))
                .findFirst()
                .orElse(SqlState.DATA_EXCEPTION);
        return new TufaException(state, String.valueOf(failure.getMessage()), failure);
    }

    public static SQLException connectionClosed() {
        return of(SqlState.CONNECTION_CLOSED, "the connection is closed");
    }

    /** Returns a fetch direction, if it is one. */
    public static int checkDirection(int direction) throws SQLException {
        if (direction < ResultSet.FETCH_FORWARD || direction > ResultSet.FETCH_UNKNOWN) {
            throw invalid(direction + " is not one of ResultSet's fetch directions");
        }
        return direction;
    }

    public static SQLException unsupported(String feature) {
        return of(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported");
    }

    public static SQLException invalid(String message) {
        return of(SqlState.INVALID_PARAMETER_VALUE, message);
    }

    /** Returns {@code value}, unless it is negative. */
    public static long notNegative(long value, String name) throws SQLException {
        if (value < 0) {
            throw invalid("the " + name + " is " + value + ", but must be 0 or more");
        }
        return value;
    }

    public static <T> T notNull(@Nullable T value, String name) throws SQLException {
        if (value == null) {
            throw invalid("the " + name + " is null");
        }
        return value;
    }

    /** Either choice is met, since no column generates keys. */
    public static void checkGeneratedKeys(int choice) throws SQLException {
        if (choice != Statement.NO_GENERATED_KEYS && choice != Statement.RETURN_GENERATED_KEYS) {
            throw invalid(choice + " is neither RETURN_GENERATED_KEYS nor NO_GENERATED_KEYS");
        }
    }

    /** Returns a column's or parameter's number, if it is from 1 to {@code count}. */
    public static int checkNumber(int number, int count, String of) throws SQLException {
        if (number < 1 || number > count) {
            throw invalid("there is no %s %s: there are %s, numbered from 1".formatted(of, number, count));
        }
        return number;
    }

    public static <T> T unwrap(Wrapper wrapper, Class<T> type) throws SQLException {
        if (!type.isInstance(wrapper)) {
            throw invalid("this object is not a " + type.getName());
        }
        return type.cast(wrapper);
    }

    /** An {@link EngineCall} without a result. */
    public interface EngineAction {
        void run() throws SQLException;
    }

    /** Work that may fail with an unchecked exception of the engine's. */
    public interface EngineCall<T> {
        T run() throws SQLException;
    }
}
