package dev.tufa.jdbc.internal.metadata;

import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.exec.registry.Overload;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.registry.UserFunctions;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.BuiltIn;
import dev.tufa.planner.parse.FileCall;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One form of a function, as the listings of functions and of their columns give it.
 *
 * @param schema empty for a built-in function, which is in none
 * @param parameters null if their types follow from the arguments, as the results' then do
 * @param results the one value, or a table function's columns
 */
record ListedFunction(
        String schema,
        String name,
        boolean isTable,
        @Nullable List<Type> parameters,
        List<Field> results) {
    /** Returns the built-in functions, and those that a connection has defined, in its temporary schema. */
    static Stream<ListedFunction> all(UserFunctions defined) {
        Stream<String> tables =
                Stream.concat(Stream.of("generate_series", "range", "unnest"), FileCall.functions().stream());
        return Stream.of(
                        BuiltIn.all().stream().map(ListedFunction::of),
                        tables.map(name -> new ListedFunction("", name, true, null, List.of())),
                        defined.all().stream().map(ListedFunction::of))
                .flatMap(some -> some)
                .sorted(Comparator.comparing(ListedFunction::schema)
                        .thenComparing(ListedFunction::name)
                        .thenComparing(ListedFunction::specificName));
    }

    private static ListedFunction of(BuiltIn function) {
        Overload.Fixed signature = function.signature();
        return signature == null
                ? new ListedFunction("", function.name(), false, null, List.of())
                : new ListedFunction("", function.name(), false, signature.types(), value(signature.result()));
    }

    private static ListedFunction of(UserFunction function) {
        List<Field> results;
        if (function instanceof UserFunction.Rows rows) {
            results = rows.columns().fields();
        } else {
            results = value(
                    function instanceof UserFunction.Scalar scalar
                            ? scalar.result()
                            : ((UserFunction.Aggregate) function).result());
        }
        return new ListedFunction(
                QualifiedName.TEMPORARY,
                function.name(),
                function instanceof UserFunction.Rows,
                function.parameters().types(),
                results);
    }

    private static List<Field> value(Type type) {
        return List.of(new Field("result", type.withNullable(true)));
    }

    private String specificName() {
        return parameters == null ? name : name + new UserFunction.Parameters(parameters, false);
    }

    Map<String, Object> row() {
        return rowOf(Map.of(
                "FUNCTION_TYPE", isTable ? DatabaseMetaData.functionReturnsTable : DatabaseMetaData.functionNoTable));
    }

    /** Lists the value first, then the parameters, then the columns. A parameter is named by its number, as $1. */
    Stream<Map<String, Object>> columnRows(Predicate<String> wanted) {
        List<Map<String, Object>> rows = new ArrayList<>();
        if (!isTable) {
            results.forEach(result -> rows.add(column(result, DatabaseMetaData.functionReturn, 0)));
        }
        for (int i = 0; parameters != null && i < parameters.size(); i++) {
            Field parameter = new Field("$" + (i + 1), parameters.get(i).withNullable(true));
            rows.add(column(parameter, DatabaseMetaData.functionColumnIn, i + 1));
        }
        for (int i = 0; isTable && i < results.size(); i++) {
            rows.add(column(results.get(i), DatabaseMetaData.functionColumnResult, i + 1));
        }
        return rows.stream().filter(row -> wanted.test(String.valueOf(row.get("COLUMN_NAME"))));
    }

    private Map<String, Object> column(Field field, int role, int position) {
        Map<String, Object> row = rowOf(TypeRows.ofColumn(field.name(), field.type()));
        row.putAll(Map.of("COLUMN_TYPE", role, "ORDINAL_POSITION", position));
        return row;
    }

    private Map<String, Object> rowOf(Map<String, Object> cells) {
        Map<String, Object> row = new HashMap<>(cells);
        row.putAll(
                Map.of("FUNCTION_CAT", QualifiedName.CATALOG, "FUNCTION_NAME", name, "SPECIFIC_NAME", specificName()));
        if (!schema.isEmpty()) {
            row.put("FUNCTION_SCHEM", schema);
        }
        return row;
    }
}
