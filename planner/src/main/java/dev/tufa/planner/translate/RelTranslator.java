package dev.tufa.planner.translate;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.Marker;
import dev.tufa.planner.function.OuterReference;
import dev.tufa.planner.function.RexTranslator;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import dev.tufa.planner.logical.Source;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableIntList;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Translates the operators of one query. */
public final class RelTranslator {
    private final Columns columns;
    private final WithQueries withQueries;

    private final Timing timing;

    /** The columns of the row that each enclosing subquery is evaluated for, outermost first. */
    private List<List<Integer>> outerRows = new ArrayList<>();

    private RelTranslator(Columns columns, Timing timing) {
        this.columns = columns;
        this.timing = timing;
        this.withQueries = new WithQueries(this, columns);
    }

    public static Relation translate(RelNode query, Columns columns, Timing timing) {
        return new RelTranslator(columns, timing).relation(query);
    }

    Timing timing() {
        return timing;
    }

    Columns columns() {
        return columns;
    }

    Relation relation(RelNode rel) {
        return timing.during(rel, () -> operator(rel));
    }

    private Relation operator(RelNode rel) {
        if (rel instanceof TableScan scan) {
            return scan(scan);
        } else if (rel instanceof Values values) {
            return values(values);
        } else if (rel instanceof Filter filter && Marker.isSample(filter.getCondition())) {
            return sample(input(filter), ((RexCall) filter.getCondition()).getOperands());
        } else if (rel instanceof Filter filter) {
            Relation input = input(filter);
            return new Relation(new RowScope(this, input).filter(filter.getCondition()), input.fields());
        } else if (rel instanceof Project project) {
            return new RowScope(this, input(project)).project(project.getProjects());
        } else if (rel instanceof Join join) {
            return new Joins(this).translate(join);
        } else if (rel instanceof Aggregate aggregate) {
            return Aggregations.translate(aggregate, aggregate.getGroupSets(), this);
        } else if (rel instanceof Form form) {
            return form(form);
        } else if (rel instanceof Sort sort) {
            return sort(sort);
        } else if (rel instanceof WithQuery use) {
            return withQuery(use);
        } else if (rel instanceof SetOp operation) {
            List<Relation> inputs = Nodes.map(operation.getInputs(), this::relation);
            return new SetOperations(columns).translate(operation, inputs);
        }
        throw TufaException.unsupported("this kind of query (" + rel.getRelTypeName() + ")");
    }

    private Relation input(RelNode rel) {
        return relation(rel.getInput(0));
    }

    private Relation withQuery(WithQuery use) {
        List<List<Integer>> all = outerRows;
        outerRows = new ArrayList<>(Util.skipLast(all, use.depth()));
        Relation relation = withQueries.translate(use.definition(), outerRows);
        outerRows = all;
        return relation;
    }

    /** Translates a subquery that is evaluated for each row with the given columns. */
    Relation subquery(RelNode rel, List<Integer> outerRow) {
        outerRows.add(outerRow);
        Relation relation = relation(rel);
        outerRows.remove(outerRows.size() - 1);
        return relation;
    }

    Expr outerColumn(OuterReference reference) {
        return columns.ref(
                outerRows.get(outerRows.size() - 1 - reference.distance()).get(reference.column()));
    }

    private Relation scan(TableScan scan) {
        Source source = scan.getTable().unwrapOrThrow(Source.class);
        List<Integer> ids = Nodes.map(source.ref().schema().types(), columns::add);
        return new Relation(new Node.Scan(source, ids, ImmutableIntList.identity(ids.size())), ids);
    }

    private Relation values(Values values) {
        List<Integer> ids =
                Nodes.map(values.getRowType().getFieldList(), field -> columns.add(Types.toTufa(field.getType())));
        List<List<Expr>> rows = new ArrayList<>();
        for (List<RexLiteral> tuple : values.getTuples()) {
            List<Expr> row = new ArrayList<>();
            for (RexLiteral literal : tuple) {
                Type type = columns.type(ids.get(row.size()));
                row.add(literal.isNull() ? new Expr.Literal(null, type) : as(type, literal));
            }
            rows.add(row);
        }
        return new Relation(new Node.Values(ids, rows), ids);
    }

    private static Expr as(Type type, RexNode constant) {
        Expr value = RexTranslator.translateConstant(constant);
        return value.type().equals(type) ? value : Constants.fold(Expr.Call.of(Function.CAST, type, value));
    }

    private Relation form(Form form) {
        if (form.meaning() instanceof Form.GroupingSets grouping) {
            return Aggregations.translate((Aggregate) form.getInput(0), grouping.sets(), this);
        } else if (form.meaning() instanceof Form.FirstOfEach first) {
            return firstOfEach(relation(form.getInput(0)), first);
        } else if (form.meaning() instanceof Form.Leading leading) {
            return leading(relation(form.getInput(0)), leading);
        }
        List<Integer> ids =
                Nodes.map(form.getRowType().getFieldList(), field -> columns.add(Types.toTufa(field.getType())));
        if (form.meaning() instanceof Form.Recursion recursion) {
            List<Relation> parts = Nodes.map(form.getInputs(), this::relation);
            Node.Union rounds =
                    new Node.Union(Nodes.map(parts, Relation::node), ids, Nodes.map(parts, Relation::fields));
            return new Relation(new Node.Recursion(recursion.id(), rounds, recursion.distinct()), ids);
        }
        return new Relation(new Node.WorkingRows(((Form.WorkingRows) form.meaning()).id(), ids), ids);
    }

    private Relation firstOfEach(Relation input, Form.FirstOfEach first) {
        List<Integer> keys = Nodes.distinct(Nodes.map(first.keys(), input.fields()::get));
        List<SortKey> order = Nodes.filter(sortKeys(first.order(), input), key -> !keys.contains(key.column()));
        int number = columns.add(Type.BIGINT);
        Expr isFirst = Predicates.test(Function.EQUAL, columns.ref(number), new Expr.Literal(1L, Type.BIGINT));
        return new Relation(
                new Node.Filter(Node.Window.rowNumber(input.node(), keys, order, number), List.of(isFirst)),
                input.fields());
    }

    private Relation leading(Relation input, Form.Leading leading) {
        int rank = columns.add(Type.BIGINT);
        WindowCall call =
                new WindowCall(WindowCall.Operation.RANK, List.of(), null, Node.Window.ROWS_SO_FAR, Type.BIGINT);
        Node ranked = new Node.Window(
                input.node(), List.of(), sortKeys(leading.order(), input), List.of(rank), List.of(call));
        Expr count = bound(leading.count());
        Expr end = Expr.Call.of(Function.ADD, Type.BIGINT, Predicates.orZero(bound(leading.offset())), count);
        List<Expr> tests = List.of(
                Predicates.test(Function.GREATER, count, new Expr.Literal(0L, Type.BIGINT)),
                Predicates.test(Function.LESS_OR_EQUAL, columns.ref(rank), end));
        return new Relation(new Node.Filter(ranked, tests), input.fields());
    }

    private static Relation sample(Relation table, List<RexNode> arguments) {
        if (!(table.node() instanceof Node.Scan)) {
            throw TufaException.unsupported("TABLESAMPLE on anything but a table or file");
        }
        List<Expr> values = Nodes.map(arguments, RexTranslator::translateConstant);
        return new Relation(new Node.Sample(table.node(), values.get(0), values.get(1)), table.fields());
    }

    private Relation sort(Sort sort) {
        Relation input = relation(sort.getInput());
        List<SortKey> keys = sortKeys(sort.getCollation(), input);
        Node node = keys.isEmpty() ? input.node() : new Node.Sort(input.node(), keys);
        if (sort.offset != null || sort.fetch != null) {
            node = new Node.Limit(node, bound(sort.offset), bound(sort.fetch));
        }
        return new Relation(node, input.fields());
    }

    private static List<SortKey> sortKeys(RelCollation order, Relation input) {
        return Nodes.map(
                order.getFieldCollations(),
                key -> sortKey(input.fields().get(key.getFieldIndex()), key.direction, key.nullDirection));
    }

    static SortKey sortKey(int column, RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {
        boolean nullsFirst = nulls == RelFieldCollation.NullDirection.UNSPECIFIED
                ? direction.isDescending()
                : nulls == RelFieldCollation.NullDirection.FIRST;
        return new SortKey(column, direction.isDescending(), nullsFirst);
    }

    private static Expr bound(@Nullable RexNode bound) {
        return bound == null ? Node.Limit.NO_BOUND : as(Type.BIGINT, bound);
    }
}
