package dev.tufa.planner.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Composites;
import dev.tufa.planner.function.Operators;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** The SEARCH and CYCLE clauses of a recursive query, each of which adds columns to both of its parts. */
final class Traversal {
    /** A column whose value in a row of the step follows from that in the row which it came from. */
    private record Added(SqlIdentifier name, Supplier<SqlNode> first, Supplier<SqlNode> next) {}

    private final SqlIdentifier query;
    private final SqlParserPos place;
    private final List<Added> added = new ArrayList<>();
    private UnaryOperator<SqlNode> onlyOpenPaths = UnaryOperator.identity();
    private String self;

    Traversal(SqlIdentifier query) {
        this.query = query;
        this.place = query.getParserPosition();
        this.self = query.getSimple();
    }

    void depthFirst(List<SqlNode> keys, SqlIdentifier order) {
        added.add(path(keys, order));
    }

    void breadthFirst(List<SqlNode> keys, SqlIdentifier order) {
        Supplier<SqlNode> deeper = () -> Operators.ADD.createCall(
                place, CompositeNodes.field(before(order), "f1", place), SqlLiteral.createExactNumeric("1", place));
        added.add(new Added(
                order,
                () -> row(List.of(Nodes.cast(SqlLiteral.createExactNumeric("0", place), Type.BIGINT)), keys),
                () -> row(List.of(deeper.get()), keys)));
    }

    /** A row that closes a cycle has {@code yes} in the column {@code mark}, and leads to no further rows. */
    void cycle(List<SqlNode> keys, SqlIdentifier mark, SqlNode yes, SqlNode no, SqlIdentifier path) {
        Supplier<SqlNode> seen = () -> Nodes.call("list_contains", List.of(before(path), row(List.of(), keys)), place);
        added.add(new Added(mark, () -> no, () -> Operators.CASE.createCall(place, seen.get(), yes, no)));
        added.add(path(keys, path));
        onlyOpenPaths = where -> Operators.AND.createCall(
                place, Operators.comparison(SqlKind.NOT_EQUALS).createCall(place, ofSelf(mark), yes), where);
    }

    boolean isEmpty() {
        return added.isEmpty();
    }

    /** Returns the union with the columns added. Takes the names that WITH lists for the query's own, if any. */
    SqlNode addTo(SqlNode body, @Nullable SqlNodeList listed) {
        if (!(body instanceof SqlCall union
                        && union.getKind() == SqlKind.UNION
                        && Util.last(union.getOperandList()) instanceof SqlSelect step)
                || RecursionSeed.aliasIn(step.getFrom(), query) == null) {
            throw Errors.at(
                    place,
                    SqlState.SYNTAX_ERROR,
                    "SEARCH and CYCLE need a recursive UNION whose last part has \"" + query + "\" in its own FROM");
        }
        self = requireNonNull(RecursionSeed.aliasIn(step.getFrom(), query));
        SqlNode seed = SetChains.call(union.getOperator(), Util.skipLast(union.getOperandList()));
        List<SqlNode> names = namesOf(union.operand(0), listed);
        SqlNodeList items = step.getSelectList();
        for (int i = 0; i < items.size(); i++) {
            items.set(i, withoutAdded(items.get(i)));
        }
        List<SqlNode> first = new ArrayList<>(List.of(SqlIdentifier.star(place)));
        List<SqlNode> next = new ArrayList<>(List.of(Wildcards.star(
                SqlIdentifier.star(place), Lists.transform(added, column -> before(column.name())), List.of())));
        for (Added column : added) {
            items.add(Nodes.alias(ofSelf(column.name()), before(column.name()).getSimple()));
            first.add(Nodes.alias(column.first().get(), column.name().getSimple()));
            next.add(Nodes.alias(column.next().get(), column.name().getSimple()));
        }
        step.setWhere(onlyOpenPaths.apply(
                Objects.requireNonNullElse(step.getWhere(), SqlLiteral.createBoolean(true, place))));
        return union.getOperator().createCall(place, select(first, seed, names), select(next, step, names));
    }

    /** A star in the step does not stand for the added columns. */
    private SqlNode withoutAdded(SqlNode item) {
        SqlIdentifier star = Wildcards.starOf(item);
        if (star == null || !(star.names.size() == 1 || star.names.get(0).equalsIgnoreCase(self))) {
            return item;
        }
        List<SqlNode> excluded = new ArrayList<>(Wildcards.excluded(item));
        added.forEach(column -> excluded.add(ofSelf(column.name())));
        return Wildcards.star(star, excluded, Wildcards.replacements(item));
    }

    /** The step's columns need the query's names before any table is looked up. */
    private List<SqlNode> namesOf(SqlNode seed, @Nullable SqlNodeList listed) {
        if (listed != null) {
            return listed;
        } else if (seed instanceof SqlSelect select
                && select.getSelectList().stream().allMatch(item -> Wildcards.starOf(item) == null)) {
            return Lists.transform(
                    select.getSelectList(),
                    item -> new SqlIdentifier(requireNonNull(SqlValidatorUtil.alias(item)), place));
        }
        throw Errors.unsupported(
                place, "SEARCH or CYCLE after SELECT *, without a list of columns after \"" + query + "\",");
    }

    private SqlNode select(List<SqlNode> items, SqlNode part, List<SqlNode> names) {
        List<SqlNode> alias = new ArrayList<>(List.of(part, query.clone(place)));
        alias.addAll(names);
        return TableForms.select(items, SqlStdOperatorTable.AS.createCall(place, alias), null);
    }

    private Added path(List<SqlNode> keys, SqlIdentifier name) {
        Supplier<SqlNode> here = () -> Composites.ARRAY.createCall(place, row(List.of(), keys));
        return new Added(name, here, () -> Operators.CONCAT.createCall(place, before(name), here.get()));
    }

    private SqlNode row(List<SqlNode> leading, List<SqlNode> keys) {
        List<SqlNode> fields = new ArrayList<>(leading);
        keys.forEach(key -> fields.add(key.clone(key.getParserPosition())));
        return Operators.ROW.createCall(place, fields);
    }

    private SqlIdentifier ofSelf(SqlIdentifier column) {
        return new SqlIdentifier(List.of(self, column.getSimple()), column.getParserPosition());
    }

    /** Returns the name under which the step passes on an added column of the row before. */
    private SqlIdentifier before(SqlIdentifier column) {
        return new SqlIdentifier("\1" + column.getSimple(), place);
    }
}
