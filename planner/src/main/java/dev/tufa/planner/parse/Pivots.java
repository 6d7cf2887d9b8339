package dev.tufa.planner.parse;

import com.google.common.collect.Lists;
import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.AggregateOperator;
import dev.tufa.planner.function.CallClauses;
import dev.tufa.planner.function.Operators;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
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

    /** Without {@code groups}, every column that the pivot does not read is a key. */
    static SqlNode pivot(SqlNode table, List<Item> aggregates, SqlNode key, List<Item> cases, List<SqlNode> groups) {
        SqlParserPos place = key.getParserPosition();
        List<SqlNode> keys = Nodes.fields(key);
        List<SqlNode> read = new ArrayList<>(keys);
        aggregates.forEach(aggregate -> read.addAll(aggregate.values()));
        List<SqlNode> items = new ArrayList<>(groups);
        if (groups.isEmpty()) {
            items.add(Wildcards.star(SqlIdentifier.star(place), TableForms.columnsIn(read), List.of()));
        }
        for (Item each : cases) {
            checkWidth(each, keys.size());
            SqlNode test = Operators.AND.createCall(
                    place,
                    IntStream.range(0, keys.size())
                            .mapToObj(i -> Operators.NOT_DISTINCT.createCall(
                                    place, keys.get(i), each.values().get(i)))
                            .toList());
            for (Item aggregate : aggregates) {
                String suffix =
                        aggregate.alias() != null ? aggregate.alias() : aggregates.size() > 1 ? aggregate.text() : null;
                items.add(Nodes.alias(filtered(aggregate, test), each.label() + (suffix == null ? "" : "_" + suffix)));
            }
        }
        SqlSelect select = TableForms.select(items, table, null);
        select.setGroupBy(SqlNodeList.of(Wildcards.all(place)));
        return select;
    }

    private static SqlNode filtered(Item aggregate, SqlNode test) {
        SqlNode value = aggregate.values().get(0);
        if (aggregate.values().size() > 1
                || !(value instanceof SqlCall call
                        && call.getOperator() instanceof AggregateOperator operator
                        && operator.aggregate() != null)) {
            throw Errors.unsupported(value.getParserPosition(), "a PIVOT of anything but a plain aggregate call");
        }
        return CallClauses.filtered(call, test);
    }

    /** Unless {@code keepsNulls}, a row whose values are all NULL is left out. */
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
                : TableForms.select(List.of(SqlIdentifier.star(place)), rows, Operators.OR.createCall(place, present));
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
