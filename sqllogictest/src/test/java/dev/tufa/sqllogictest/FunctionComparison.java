package dev.tufa.sqllogictest;

import com.google.common.primitives.Doubles;
import dev.tufa.exec.registry.Overload;
import dev.tufa.exec.registry.Registry;
import dev.tufa.exec.type.Type;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Calls the registry's functions, signature by signature, on Tufa and on another engine, with the same rows. */
final class FunctionComparison {
    private static final String ERROR = "an error";
    private static final double TOLERANCE = 1e-12;

    private final Connection tufa;
    private final Connection other;
    private final int rowCount;
    private final List<String> differences = new ArrayList<>();
    private final Set<String> compared = new TreeSet<>();

    FunctionComparison(Connection tufa, Connection other, int rowCount) {
        this.tufa = tufa;
        this.other = other;
        this.rowCount = rowCount;
    }

    List<String> differences() {
        return differences;
    }

    /** Returns the names for which the other engine gave some answer. */
    Set<String> compared() {
        return compared;
    }

    /** Compares every form of a function that has fixed types and that the other engine has too. */
    void compare(String name) throws SQLException {
        for (Overload overload : Registry.named(name)) {
            if (overload.parameters() instanceof Overload.Fixed fixed
                    && overload.stability() != Overload.Stability.VOLATILE) {
                for (int count = Math.max(1, fixed.required());
                        count <= fixed.types().size();
                        count++) {
                    compare(name, fixed.types().subList(0, count), fixed.result());
                }
            }
        }
    }

    private void compare(String name, List<Type> parameters, Type result) throws SQLException {
        List<List<String>> pools = ArgumentPools.of(name, parameters);
        if (pools == null) {
            return;
        }
        Random random = new Random((name + parameters).hashCode());
        Set<List<String>> distinct = new LinkedHashSet<>();
        for (int i = 0; i < rowCount; i++) {
            List<String> row = new ArrayList<>();
            for (List<String> pool : pools) {
                String value = random.nextInt(10 * pools.size()) == 0 ? "NULL" : pool.get(random.nextInt(pool.size()));
                row.add("CAST(" + value + " AS " + typeName(parameters.get(row.size())) + ")");
            }
            distinct.add(row);
        }
        Map<List<String>, String> expected = new LinkedHashMap<>();
        for (List<String> row : distinct) {
            String value =
                    query(other, "SELECT " + call(name, row, result), result).get(0);
            // An engine may check one constant before it sees that another is NULL.
            if (!value.equals(ERROR) || row.stream().noneMatch(argument -> argument.startsWith("CAST(NULL"))) {
                expected.put(row, value);
            }
        }
        if (expected.values().stream().anyMatch(value -> !value.equals(ERROR) && !value.equals("NULL"))) {
            compared.add(name);
            check(name, expected, result);
        }
    }

    /** The rows that should give a value go through Tufa in one batch. */
    private void check(String name, Map<List<String>, String> expected, Type result) throws SQLException {
        List<List<String>> good = expected.keySet().stream()
                .filter(row -> !ERROR.equals(expected.get(row)))
                .toList();
        List<String> columns =
                IntStream.range(0, good.get(0).size()).mapToObj(i -> "c" + i).toList();
        String values =
                good.stream().map(row -> "(" + String.join(", ", row) + ")").collect(Collectors.joining(", "));
        String sql = "SELECT %s FROM (VALUES %s) t(%s)"
                .formatted(call(name, columns, result), values, String.join(", ", columns));
        List<String> batch = query(tufa, sql, result);
        for (Map.Entry<List<String>, String> entry : expected.entrySet()) {
            String call = call(name, entry.getKey(), result);
            int index = batch.contains(ERROR) ? -1 : good.indexOf(entry.getKey());
            String actual = index < 0 ? query(tufa, "SELECT " + call, result).get(0) : batch.get(index);
            if (!agree(entry.getValue(), actual, result)) {
                differences.add("%s should give %s, not %s".formatted(call, entry.getValue(), actual));
            }
        }
    }

    private static String typeName(Type type) {
        return switch (type.kind()) {
            case DOUBLE -> "DOUBLE PRECISION";

            default -> type.sqlName();
        };
    }

    /** Engines print times and arrays differently, so those are first brought to a form that all print alike. */
    private static String call(String name, List<String> arguments, Type result) {
        String call;
        if (Character.isLetter(name.charAt(0))) {
            call = name + "(" + String.join(", ", arguments) + ")";
        } else {
            call = arguments.size() == 1 ? name + " " + arguments.get(0) : String.join(" " + name + " ", arguments);
        }
        return switch (result.kind()) {
            case DATE, TIMESTAMP, TIMESTAMP_TZ -> "CAST(CAST(" + call + " AS TIMESTAMP) AS VARCHAR)";
            case INTERVAL -> "CAST(TIMESTAMP '2000-01-01' + " + call + " AS VARCHAR)";
            case TIME -> "CAST(" + call + " AS VARCHAR)";
            case LIST ->
                "concat_ws('|', CAST(f() IS NULL AS VARCHAR), nullif(array_length(f(), 1), 0), (f())[1], (f())[2])"
                        .replace("f()", call);
            default -> call;
        };
    }

    private static boolean agree(String expected, String actual, Type type) {
        Double left = Doubles.tryParse(expected);
        Double right = Doubles.tryParse(actual);
        return expected.equals(actual)
                || (type.kind().isFloating()
                        && left != null
                        && right != null
                        && Math.abs(left - right) <= TOLERANCE * Math.abs(right));
    }

    private static List<String> query(Connection engine, String sql, Type type) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = engine.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                Object value = switch (type.kind()) {
                    case VARCHAR -> rows.getString(1);
                    case TIME -> rows.getObject(1, LocalTime.class);
                    default -> rows.getObject(1);
                };
                values.add(value instanceof String text ? "'" + text + "'" : Objects.toString(value, "NULL"));
            }
        } catch (SQLException e) {
            if ("XX000".equals(e.getSQLState())) {
                throw e;
            }
            return List.of(ERROR);
        }
        return values;
    }
}
