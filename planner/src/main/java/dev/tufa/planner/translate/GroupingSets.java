package dev.tufa.planner.translate;

import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Partials;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Runs several groupings as one. Each row is repeated for each set, with the set's number and with NULL for the keys
 * that the set lacks. Where the aggregates allow, the rows are first grouped by all keys, so that few are repeated.
 */
final class GroupingSets {
    private final Columns columns;
    private final List<Integer> keys;
    private final List<ImmutableBitSet> sets;

    /** The columns of the result that hold the keys, and then the set's number. */
    private final List<Integer> groupIds;

    /** Takes sets of positions in {@code keys}. */
    GroupingSets(Columns columns, List<Integer> keys, List<ImmutableBitSet> sets) {
        this.columns = columns;
        this.keys = keys;
        this.sets = sets;
        this.groupIds = Nodes.concat(columns.addLike(keys), List.of(columns.add(Type.INTEGER)));
    }

    /** Returns the groups. Their fields are the keys, the set's number, and the results of the calls. */
    Relation group(Node input, int firstOwnId, List<AggregateCall> calls) {
        if (keys.isEmpty() || !calls.stream().allMatch(call -> Partials.canCombine(call) || isAverage(call))) {
            return groupCopies(input, calls);
        }
        List<AggregateCall> parts =
                calls.stream().flatMap(call -> parts(call).stream()).toList();
        List<Integer> partials = newColumns(parts);
        Rollup rollup = new Rollup(columns, keys, sets);
        if (rollup.suits(input, firstOwnId)) {
            Node levels = rollup.group(input, parts, Nodes.concat(groupIds, partials));
            return finish(new Relation(levels, groupIds), results(calls, Nodes.map(partials, columns::ref)));
        }
        Node finest = new Node.Aggregate(input, Nodes.distinct(keys), partials, parts);
        List<AggregateCall> combining = Partials.combining(parts, partials);
        List<Integer> combined = newColumns(combining);
        List<Expr> totals = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            totals.add(Partials.result(parts.get(i), columns.ref(combined.get(i))));
        }
        return finish(groupAllSets(finest, combined, combining), results(calls, totals));
    }

    /** Groups a copy of every input row for each set, which suits any aggregate. */
    private Relation groupCopies(Node input, List<AggregateCall> calls) {
        List<Integer> ids = newColumns(calls);
        List<Expr> results = new ArrayList<>();
        for (int i = 0; i < calls.size(); i++) {
            Expr result = columns.ref(ids.get(i));
            results.add(calls.get(i).function().isCount() ? Predicates.orZero(result) : result);
        }
        return finish(groupAllSets(input, ids, calls), results);
    }

    private Relation groupAllSets(Node rows, List<Integer> ids, List<AggregateCall> calls) {
        return withEmptySets(new Node.Aggregate(expand(rows), groupIds, ids, calls));
    }

    /** Returns the calls' results, given those of their {@link #parts}. */
    private List<Expr> results(List<AggregateCall> calls, List<Expr> totals) {
        Iterator<Expr> total = totals.iterator();
        return Nodes.map(calls, call -> isAverage(call) ? quotient(total.next(), total.next()) : total.next());
    }

    private Relation finish(Relation groups, List<Expr> results) {
        Extension finished = new Extension(columns, groups.node());
        List<Integer> fields = Nodes.concat(groups.fields(), finished.columns(results));
        return new Relation(finished.node(), fields);
    }

    /** Returns GROUPING of the keys at some positions: a bit for each, set where the row's set lacks that key. */
    Expr grouping(List<Integer> positions, Expr setNumber) {
        List<Expr> branches = new ArrayList<>();
        for (int number = 0; number < sets.size(); number++) {
            long bits = 0;
            for (int position : positions) {
                bits = 2 * bits + (sets.get(number).get(position) ? 0 : 1);
            }
            if (number < sets.size() - 1) {
                branches.add(Predicates.test(Function.EQUAL, setNumber, new Expr.Literal(number, Type.INTEGER)));
            }
            branches.add(new Expr.Literal(bits, Type.BIGINT));
        }
        return branches.size() == 1 ? branches.get(0) : new Expr.Call(Function.CASE, branches, Type.BIGINT);
    }

    private List<Integer> newColumns(List<AggregateCall> calls) {
        return Nodes.map(calls, call -> columns.add(call.type()));
    }

    private boolean isAverage(AggregateCall call) {
        if (call.function() != AggregateFunction.AVG || call.distinct()) {
            return false;
        }
        // The sum of a wider decimal may overflow where its average does not.
        Type type = columns.type(call.arguments().get(0));
        return type.kind().isInteger() || type.kind() == Kind.DOUBLE || (type.kind() == Kind.DECIMAL && !type.isWide());
    }

    /** Returns the calls whose results for small groups give this call's for a large one. */
    private List<AggregateCall> parts(AggregateCall call) {
        if (!isAverage(call)) {
            return List.of(call);
        }
        Type type = columns.type(call.arguments().get(0));
        Type sum = type.kind() == Kind.DOUBLE
                ? type
                : type.kind().isInteger() && type.kind() != Kind.BIGINT
                        ? Type.BIGINT
                        : Type.decimal(Type.MAX_PRECISION, type.scale());
        return List.of(
                new AggregateCall(AggregateFunction.SUM, call.arguments(), false, call.filter(), sum),
                new AggregateCall(AggregateFunction.COUNT, call.arguments(), false, call.filter(), Type.BIGINT));
    }

    /** The sum is NULL where the count is 0. */
    private static Expr quotient(Expr sum, Expr count) {
        return Expr.Call.of(
                Function.DIVIDE,
                Type.DOUBLE,
                sum.type().kind() == Kind.DOUBLE ? sum : Expr.Call.of(Function.CAST, Type.DOUBLE, sum),
                Expr.Call.of(Function.CAST, Type.DOUBLE, count));
    }

    private Node expand(Node input) {
        List<List<Expr>> copies = new ArrayList<>();
        for (ImmutableBitSet set : sets) {
            List<Expr> copy = new ArrayList<>();
            for (int key : keys) {
                copy.add(set.get(copy.size()) ? columns.ref(key) : new Expr.Literal(null, columns.type(key)));
            }
            copy.add(new Expr.Literal(copies.size(), Type.INTEGER));
            copies.add(copy);
        }
        return new Node.Expand(input, groupIds, copies);
    }

    /** A set without keys has a row even if there is no input, which an outer join to those sets' numbers supplies. */
    private Relation withEmptySets(Node groups) {
        List<List<Expr>> numbers = new ArrayList<>();
        for (int number = 0; number < sets.size(); number++) {
            if (sets.get(number).isEmpty()) {
                numbers.add(List.of(new Expr.Literal(number, Type.INTEGER)));
            }
        }
        if (numbers.isEmpty()) {
            return new Relation(groups, groupIds);
        }
        Expr found = columns.ref(groupIds.get(keys.size()));
        Expr.ColumnRef wanted = columns.ref(columns.add(Type.INTEGER));
        Node values = new Node.Values(List.of(wanted.index()), numbers);
        Extension joined = new Extension(
                columns,
                Node.Join.of(JoinKind.FULL, groups, values, List.of(Predicates.test(Function.EQUAL, found, wanted))));
        int number = joined.column(Expr.Call.of(Function.COALESCE, Type.INTEGER, found, wanted));
        return new Relation(joined.node(), Nodes.concat(groupIds.subList(0, keys.size()), List.of(number)));
    }
}
