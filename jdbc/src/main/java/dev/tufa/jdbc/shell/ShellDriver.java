package dev.tufa.jdbc.shell;

import com.google.common.reflect.Reflection;
import dev.tufa.exec.error.SqlState;
import dev.tufa.jdbc.Driver;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlline.BuiltInProperty;
import sqlline.SqlLineOpts;

/**
 * Gives sqlline values as SQL text. It prints {@code getObject(i).toString()}, which would show a decimal zero as 0E-10
 * and shift a timestamp that the JVM's time zone skips.
 */
final class ShellDriver extends Driver {
    private static final List<Class<?>> WRAPPED = List.of(Statement.class, ResultSet.class);
    private static final List<String> ROW_ENDS = List.of("next", "close");

    private final SqlLineOpts options;

    private ShellDriver(SqlLineOpts options) {
        this.options = options;
    }

    /** Takes the place of the ordinary driver, since sqlline connects through {@link DriverManager} alone. */
    static void install(SqlLineOpts options) throws SQLException {
        ShellDriver driver = new ShellDriver(options);
        DriverManager.deregisterDriver(DriverManager.getDriver("jdbc:tufa:"));
        DriverManager.registerDriver(driver);
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        Connection connection = super.connect(url, properties);
        return connection == null ? null : wrap(Connection.class, connection);
    }

    private <T> T wrap(Class<T> type, Object target) {
        return Reflection.newProxy(type, (proxy, method, arguments) -> forward(target, method, arguments));
    }

    private @Nullable Object forward(Object target, Method method, Object @Nullable [] arguments) throws Throwable {
        if (target instanceof ResultSet rows
                && method.getName().equals("getObject")
                && arguments != null
                && arguments[0] instanceof Integer column
                && usesDefaultFormats()) {
            return rows.getString(column);
        }
        if (target instanceof ResultSet && ROW_ENDS.contains(method.getName()) && System.out.checkError()) {
            // A PrintStream hides a full disk or a closed pipe.
            throw new SQLException("cannot write to standard output", SqlState.IO_ERROR.code());
        }
        try {
            Object result = method.invoke(target, arguments);
            Class<?> type = method.getReturnType();
            return result != null && WRAPPED.contains(type) ? wrap(type, result) : result;
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private boolean usesDefaultFormats() {
        return Stream.of(BuiltInProperty.NUMBER_FORMAT, BuiltInProperty.DATE_FORMAT, BuiltInProperty.TIMESTAMP_FORMAT)
                .allMatch(options::isDefault);
    }
}
