package dev.tufa.planner.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.AggregateOperator;
import dev.tufa.planner.function.CallClauses;
import dev.tufa.planner.function.Operators;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Writes PIVOT as a grouping with filtered aggregates, and UNPIVOT as a product with the numbers of its columns. */
final class Pivots {
    /** No user's column has this name. */
    private static final String NUMBER = "\0number";

    private Pivots() {}

    /** An item of a list, which is one value or several in parentheses. */
    record Item(List<SqlNode> values, String text, @Nullable String alias) {
        String label() {
            return alias != null
                    ? alias
                    : values.stream()
                            .map(value -> value instanceof SqlLiteral literal
                                    ? Objects.requireNonNullElse(literalText(literal), "NULL")
                                    : value instanceof SqlIdentifier name ? Util.last(name.names) : text)
                            .collect(Collectors.joining("_"));
        }

        private static @Nullable String literalText(SqlLiteral literal) {
            Object value = literal.getValue();
            return value instanceof NlsString string ? string.getValue() : value == null ? null : value.toString();
        }
    }

    static Item item(SqlNode value, String text, @Nullable String alias) {
        return new Item(Nodes.fields(value), text, alias);
    }

    /** What a pivot spreads over columns: an expression or a row of them, and its values. */
    record Axis(SqlNode key, List<Item> cases) {
        /** Takes the values as text, which like any string literal takes the key's type. */
        static Axis found(SqlNode key, List<String> values) {
            return new Axis(
                    key,
                    Lists.transform(values, value -> item(Nodes.text(value, key.getParserPosition()), value, null)));
        }
    }

    /** Makes a column for each combination of values. Without {@code groups}, every column that is not read is a key. */
    static SqlNode pivot(SqlNode table, List<Item> aggregates, List<Axis> axes, List<SqlNode> groups) {
        SqlParserPos place = table.getParserPosition();
        List<SqlNode> read = new ArrayList<>(Lists.transform(axes, Axis::key));
        aggregates.forEach(aggregate -> read.addAll(aggregate.values()));
        List<SqlNode> items = new ArrayList<>(groups);
        if (groups.isEmpty()) {
            items.add(Wildcards.star(SqlIdentifier.star(place), TableForms.columnsIn(read), List.of()));
        }
        if (axes.stream().mapToDouble(axis -> axis.cases().size()).reduce(aggregates.size(), (a, b) -> a * b)
                > Probe.MAX_VALUES) {
            throw Errors.at(
                    place,
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "PIVOT would make more than " + Probe.MAX_VALUES
                            + " columns; list the values that are needed with IN");
        }
        for (List<Item> cell : Lists.cartesianProduct(Lists.transform(axes, Axis::cases))) {
            for (Item aggregate : aggregates) {
                List<String> label = new ArrayList<>(Lists.transform(cell, Item::label));
                if (aggregate.alias() != null || aggregates.size() > 1 || cell.isEmpty()) {
                    label.add(Objects.requireNonNullElse(aggregate.alias(), aggregate.text()));
                }
                items.add(Nodes.alias(filtered(aggregate, test(axes, cell, place)), String.join("_", label)));
            }
        }
        SqlSelect select = TableForms.select(items, table, null);
        select.setGroupBy(SqlNodeList.of(Wildcards.all(place)));
        return select;
    }

    /** Returns what a pivot computes if it names no aggregate. */
    static List<Item> count(SqlParserPos place) {
        return List.of(item(new CallClauses(place).call(Nodes.function("count", place), List.of()), "count(*)", null));
    }

    private static SqlNode test(List<Axis> axes, List<Item> cell, SqlParserPos place) {
        List<SqlNode> tests = new ArrayList<>();
        for (int axis = 0; axis < axes.size(); axis++) {
            List<SqlNode> keys = Nodes.fields(axes.get(axis).key());
            checkWidth(cell.get(axis), keys.size());
            for (int i = 0; i < keys.size(); i++) {
                tests.add(Operators.NOT_DISTINCT.createCall(
                        place, keys.get(i), cell.get(axis).values().get(i)));
            }
        }
        return tests.isEmpty() ? SqlLiteral.createBoolean(true, place) : Operators.AND.createCall(place, tests);
    }

    /** Gives each aggregate in an expression one more filter. */
    private static SqlNode filtered(Item aggregate, SqlNode test) {
        SqlNode value = aggregate.values().get(0);
        SqlNode filtered = value.accept(new SqlShuttle() {
            @Override
            public @Nullable SqlNode visit(SqlCall call) {
                if (call.isA(SqlKind.QUERY) || call.getKind() == SqlKind.OVER) {
                    throw Errors.unsupported(call.getParserPosition(), "a subquery or window function in PIVOT");
                }
                return call.getOperator() instanceof AggregateOperator operator && operator.aggregate() != null
                        ? CallClauses.filtered(call, test)
                        : super.visit(call);
            }
        });
        if (aggregate.values().size() > 1 || value.equals(filtered)) {
            throw Errors.unsupported(value.getParserPosition(), "a PIVOT of anything but aggregates");
        }
        return requireNonNull(filtered);
    }

    /** Returns an item for each of the columns in whose name a regular expression finds a match. */
    static List<Item> columns(List<String> names, String regex, SqlParserPos place) {
        try {
            return names.stream()
                    .filter(Pattern.compile(regex).asPredicate())
                    .map(name -> item(new SqlIdentifier(name, place), name, null))
                    .toList();
        } catch (PatternSyntaxException e) {
            throw Errors.at(place, SqlState.INVALID_REGULAR_EXPRESSION, "'" + regex + "': " + e.getDescription());
        }
    }

    /** Unless {@code keepsNulls}, a row with a NULL among its values is left out, as in DuckDB. */
    static SqlNode unpivot(
            SqlNode table, boolean keepsNulls, List<SqlIdentifier> values, SqlIdentifier name, List<Item> cases) {
        SqlParserPos place = name.getParserPosition();
        List<SqlNode> read = new ArrayList<>(List.of(new SqlIdentifier(NUMBER, place)));
        List<SqlNodeList> numbers = new ArrayList<>();
        for (Item each : cases) {
            checkWidth(each, values.size());
            read.addAll(each.values());
            numbers.add(SqlNodeList.of(number(numbers.size(), place)));
        }
        List<SqlNode> items = new ArrayList<>();
        items.add(Wildcards.star(SqlIdentifier.star(place), TableForms.columnsIn(read), List.of()));
        items.add(choice(name, Lists.transform(cases, each -> Nodes.text(each.label(), place))));
        List<SqlNode> present = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            int at = i;
            items.add(choice(
                    values.get(i), Lists.transform(cases, each -> each.values().get(at))));
            present.add(Operators.IS_NOT_NULL.createCall(place, values.get(i)));
        }
        SqlNode copies = SqlStdOperatorTable.AS.createCall(
                place,
                Nodes.values(numbers, place),
                new SqlIdentifier("$copies", place),
                new SqlIdentifier(NUMBER, place));
        SqlNode rows = TableForms.select(items, TableForms.product(table, copies, place), null);
        return keepsNulls
                ? rows
                : TableForms.select(List.of(SqlIdentifier.star(place)), rows, Operators.AND.createCall(place, present));
    }

    /** Returns the column that holds one of the values, by the copy's number. */
    private static SqlNode choice(SqlIdentifier name, List<SqlNode> values) {
        SqlParserPos place = name.getParserPosition();
        List<SqlNode> operands = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            operands.add(Operators.EQUAL.createCall(place, new SqlIdentifier(NUMBER, place), number(i, place)));
            operands.add(values.get(i));
        }
        operands.add(SqlLiteral.createNull(place));
        return Nodes.alias(Operators.CASE.createCall(place, operands), name.getSimple());
    }

    private static SqlNode number(int number, SqlParserPos place) {
        return SqlLiteral.createExactNumeric(Integer.toString(number), place);
    }

    private static void checkWidth(Item item, int width) {
        if (item.values().size() != width) {
            throw Errors.at(
                    item.values().get(0).getParserPosition(),
                    SqlState.SYNTAX_ERROR,
                    "%s has %d values where %d are needed"
                            .formatted(item.text(), item.values().size(), width));
        }
    }
}
