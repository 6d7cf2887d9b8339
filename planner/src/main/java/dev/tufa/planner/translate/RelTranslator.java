package dev.tufa.planner.translate;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.SortKey;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/** Translates the operators of one query. */
public final class RelTranslator {
    private final Columns columns;
    private final WithQueries withQueries;

    /** The columns of the row that each correlation variable in scope stands for. */
    private final Map<CorrelationId, List<Integer>> variables = new HashMap<>();

    /** The columns of the row that each enclosing subquery is evaluated for, outermost first. */
    private final List<List<Integer>> outerRows = new ArrayList<>();

    private RelTranslator(Columns columns) {
        this.columns = columns;
        this.withQueries = new WithQueries(this, columns);
    }

    public static Relation translate(RelNode query, Columns columns) {
        return new RelTranslator(columns).relation(query);
    }

    Columns columns() {
        return columns;
    }

    Relation relation(RelNode rel) {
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
            return join(join);
        } else if (rel instanceof Correlate correlate) {
            return lateral(correlate);
        } else if (rel instanceof Aggregate aggregate) {
            return aggregate(aggregate, aggregate.getGroupSets());
        } else if (rel instanceof Form form) {
            return form(form);
        } else if (rel instanceof Sort sort) {
            return sort(sort);
        } else if (rel instanceof WithQuery use) {
            return withQueries.translate(use);
        } else if (rel instanceof SetOp operation) {
            List<Relation> inputs = Nodes.map(operation.getInputs(), this::relation);
            return new SetOperations(columns).translate(operation, inputs);
        }
        throw TufaException.unsupported("this kind of query (" + rel.getRelTypeName() + ")");
    }

    /** Translates the first input, whose row the operator's correlation variables stand for. */
    private Relation input(RelNode rel) {
        Relation input = relation(rel.getInput(0));
        bind(rel, input.fields());
        return input;
    }

    private void bind(RelNode rel, List<Integer> fields) {
        for (CorrelationId variable : rel.getVariablesSet()) {
            variables.put(variable, fields);
        }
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

    /** Returns the column of an outer query that a field of a correlation variable names. */
    Expr outerColumn(RexFieldAccess access) {
        List<Integer> fields =
                access.getReferenceExpr() instanceof RexCorrelVariable variable ? variables.get(variable.id) : null;
        int index = access.getField().getIndex();
        if (fields == null
                || index >= fields.size()
                || columns.type(fields.get(index)).kind()
                        != Types.toTufa(access.getType()).kind()) {
            throw TufaException.unsupported(
                    "a reference to the outer column \"" + access.getField().getName() + "\" in this place");
        }
        return columns.ref(fields.get(index));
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

    private Relation join(Join join) {
        Relation left = relation(join.getLeft());
        Relation right = relation(join.getRight());
        List<Integer> fields = Nodes.concat(left.fields(), right.fields());
        bind(join, fields);
        RexNode condition = join.getCondition();
        if (Marker.isAsOf(condition)) {
            if (RowScope.hasSubquery(condition)) {
                throw TufaException.unsupported("a subquery in the condition of an ASOF JOIN");
            }
            Expr on = new RowScope(this, new Relation(left.node(), fields))
                    .expression(((RexCall) condition).getOperands().get(0));
            JoinKind kind = join.getJoinType() == JoinRelType.INNER ? JoinKind.INNER : JoinKind.LEFT;
            return new Relation(AsOfJoins.join(kind, left.node(), right.node(), on, columns), fields);
        }
        Node node = switch (join.getJoinType()) {
            case INNER -> filter(Node.Join.of(JoinKind.INNER, left.node(), right.node(), List.of()), fields, condition);
            case LEFT -> outerJoin(JoinKind.LEFT, left.node(), right.node(), fields, condition);
            case RIGHT -> outerJoin(JoinKind.LEFT, right.node(), left.node(), fields, condition);
            case FULL -> outerJoin(JoinKind.FULL, left.node(), right.node(), fields, condition);
            default -> throw TufaException.unsupported(join.getJoinType() + " JOIN");
        };
        return new Relation(node, fields);
    }

    private Node filter(Node input, List<Integer> fields, RexNode condition) {
        return new RowScope(this, new Relation(input, fields)).filter(condition);
    }

    private Node outerJoin(JoinKind kind, Node left, Node right, List<Integer> fields, RexNode condition) {
        if (!RowScope.hasSubquery(condition)) {
            Expr on = new RowScope(this, new Relation(left, fields)).expression(condition);
            return Node.Join.of(kind, left, right, Predicates.conjuncts(on));
        } else if (kind == JoinKind.FULL) {
            throw TufaException.unsupported("a subquery in the condition of a FULL JOIN");
        }
        // As a filter on a lateral right input, the condition can hold any subquery.
        return Subqueries.link(
                Node.Join.of(kind, left, filter(right, fields, condition), List.of()), Expr.Literal.TRUE);
    }

    private Relation lateral(Correlate correlate) {
        Relation left = input(correlate);
        Relation right = relation(correlate.getRight());
        JoinKind kind = correlate.getJoinType() == JoinRelType.INNER ? JoinKind.INNER : JoinKind.LEFT;
        Node node = kind == JoinKind.INNER ? Generators.graft(right.node(), left.node()) : null;
        if (node == null) {
            node = Subqueries.link(Node.Join.of(kind, left.node(), right.node(), List.of()), Expr.Literal.TRUE);
        }
        return new Relation(node, Nodes.concat(left.fields(), right.fields()));
    }

    private Relation form(Form form) {
        if (form.meaning() instanceof Form.GroupingSets grouping) {
            return aggregate((Aggregate) form.getInput(0), grouping.sets());
        } else if (form.meaning() instanceof Form.FirstOfEach first) {
            return firstOfEach(relation(form.getInput(0)), first);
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

    private static Relation sample(Relation table, List<RexNode> arguments) {
        if (!(table.node() instanceof Node.Scan)) {
            throw TufaException.unsupported("TABLESAMPLE on anything but a table or file");
        }
        List<Expr> values = Nodes.map(arguments, RexTranslator::translateConstant);
        return new Relation(new Node.Sample(table.node(), values.get(0), values.get(1)), table.fields());
    }

    private Relation aggregate(Aggregate aggregate, List<ImmutableBitSet> sets) {
        return Aggregations.translate(aggregate, sets, relation(aggregate.getInput()), columns);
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
