package dev.tufa.jdbc.shell;

import com.google.common.reflect.Reflection;
import dev.tufa.exec.error.SqlState;
import dev.tufa.jdbc.Driver;
import dev.tufa.jdbc.internal.connection.Sessions;
import dev.tufa.planner.session.Session;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Stands between sqlline and Tufa, so that the shell can print a statement's result in place of sqlline. */
final class ShellDriver extends Driver {
    private static final List<String> ROW_ENDS = List.of("next", "close");
    private static final List<String> SETUP = List.of("setAutoCommit", "setReadOnly", "setTransactionIsolation");

    private final TufaSqlLine sqlLine;
    private @Nullable Connection offered;
    private boolean keepsState;

    private ShellDriver(TufaSqlLine sqlLine) {
        this.sqlLine = sqlLine;
    }

    /** Takes the place of the ordinary driver, since sqlline connects through {@link DriverManager} alone. */
    static ShellDriver install(TufaSqlLine sqlLine) throws SQLException {
        ShellDriver driver = new ShellDriver(sqlLine);
        DriverManager.deregisterDriver(DriverManager.getDriver("jdbc:tufa:"));
        DriverManager.registerDriver(driver);
        return driver;
    }

    /**
     * Gives an open connection to sqlline, and returns whether it took it.
     *
     * @param inUse whether statements have run on it. They may have begun a transaction, which sqlline must not end
     */
    boolean handOver(Connection connection, String url, boolean inUse) {
        offered = connection;
        keepsState = inUse;
        try {
            return sqlLine.run("!connect \"" + url.replace("\\", "\\\\").replace("\"", "\\\"") + "\"");
        } finally {
            offered = null;
            keepsState = false;
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        Connection connection = offered != null ? offered : super.connect(url, properties);
        if (connection == null) {
            return null;
        }
        Session session = Sessions.of(connection);
        sqlLine.completeFrom(session);
        return wrap(Connection.class, connection, session);
    }

    private <T> T wrap(Class<T> type, Object target, Session session) {
        return Reflection.newProxy(
                type,
                (proxy, method, arguments) ->
                        forward(target, method, arguments == null ? new Object[0] : arguments, session));
    }

    private @Nullable Object forward(Object target, Method method, Object[] arguments, Session session)
            throws Throwable {
        String name = method.getName();
        if (keepsState && SETUP.contains(name)) {
            return null;
        } else if (name.equals("execute") && arguments[0] instanceof String sql && sqlLine.present(session, sql)) {
            return false;
        } else if (target instanceof ResultSet rows
                && name.equals("getObject")
                && arguments[0] instanceof Integer column
                && sqlLine.usesDefaultValueFormats()) {
            // sqlline prints toString(), which shows a decimal zero as 0E-10 and shifts a time that the JVM's zone
            // skips.
            return rows.getString(column);
        } else if (target instanceof ResultSet && ROW_ENDS.contains(name) && System.out.checkError()) {
            throw new SQLException("cannot write to standard output", SqlState.IO_ERROR.code());
        }
        try {
            Object result = method.invoke(target, arguments);
            Class<?> type = method.getReturnType();
            return result != null && (type == Statement.class || type == ResultSet.class)
                    ? wrap(type, result, session)
                    : result;
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
