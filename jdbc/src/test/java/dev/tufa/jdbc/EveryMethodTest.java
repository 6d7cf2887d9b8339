package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Defaults;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls every JDBC method with dull arguments, open and closed: each must work or fail with an SQLSTATE. */
class EveryMethodTest extends JdbcTestBase {
    private final List<String> faults = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(ints = {-1, 1, 99})
    void everyFailureHasAnSqlState(int number) throws Exception {
        PreparedStatement prepared = connection.prepareStatement("SELECT ?");
        ResultSet rows = first(connection.createStatement().executeQuery("SELECT 1 AS a"));
        Map<Class<?>, Object> targets = Map.of(
                Connection.class, connection,
                DatabaseMetaData.class, connection.getMetaData(),
                Statement.class, statement,
                PreparedStatement.class, prepared,
                ParameterMetaData.class, prepared.getParameterMetaData(),
                ResultSet.class, rows,
                ResultSetMetaData.class, rows.getMetaData());
        targets.forEach((type, target) -> callAll(type, target, number));
        connection.close();
        targets.forEach((type, target) -> callAll(type, target, number));
        assertThat(faults).isEmpty();
    }

    @Test
    void noMetadataMethodFails() throws Exception {
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            Throwable failure = call(method, connection.getMetaData(), 1);
            assertThat(failure).as(method.getName()).isNull();
        }
    }

    private void callAll(Class<?> type, Object target, int number) {
        for (Method method : type.getMethods()) {
            if (List.of("close", "abort", "next").contains(method.getName())) {
                continue;
            }
            Throwable failure = call(method, target, number);
            boolean explained =
                    failure instanceof SQLException sql && sql.getSQLState() != null && sql.getMessage() != null;
            if (failure != null && !explained) {
                faults.add(method + ": " + failure);
            }
        }
    }

    private static Throwable call(Method method, Object target, int number) {
        try {
            method.invoke(
                    target,
                    Stream.of(method.getParameterTypes())
                            .map(type -> argument(type, number))
                            .toArray());
            return null;
        } catch (InvocationTargetException e) {
            return e.getCause();
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.toString(), e);
        }
    }

    private static Object argument(Class<?> type, int number) {
        Map<Class<?>, Object> arguments = Map.of(
                int.class,
                number,
                long.class,
                (long) number,
                String.class,
                "a",
                Class.class,
                Thread.class,
                SQLType.class,
                JDBCType.INTEGER);
        return arguments.getOrDefault(type, Defaults.defaultValue(type));
    }
}
