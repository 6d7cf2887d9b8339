package dev.tufa.planner.translate;

import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Partials;
import dev.tufa.planner.logical.SharedPlan;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/** Groups by sets that each lie within the next, and so each from that one's groups, which are ever fewer. */
final class Rollup {
    /** With fewer sets, repeating the rows costs less than keeping each level. */
    private static final int FEWEST_SETS = 4;

    private final Columns columns;
    private final List<Integer> keys;
    private final List<ImmutableBitSet> sets;

    Rollup(Columns columns, List<Integer> keys, List<ImmutableBitSet> sets) {
        this.columns = columns;
        this.keys = keys;
        this.sets = sets;
    }

    /** Whether the sets form a chain, and the input is the same for every outer row and round, so can be shared. */
    boolean suits(Node input, int firstOwnId) {
        for (int i = 1; i < sets.size(); i++) {
            if (!sets.get(i).contains(sets.get(i - 1))) {
                return false;
            }
        }
        return sets.size() >= FEWEST_SETS
                && Nodes.distinct(keys).size() == keys.size()
                && Nodes.outerColumns(input, firstOwnId).isEmpty()
                && !SharedPlan.anyNode(input, node -> node.inputs().isEmpty() && !isFixed(node));
    }

    private static boolean isFixed(Node leaf) {
        return leaf instanceof Node.Scan
                || leaf instanceof Node.Values
                || (leaf instanceof Node.Shared reader && !reader.plan().isCorrelated());
    }

    /** Returns the groups of all sets as {@code ids}: the keys, the set's number, and the results of the calls. */
    Node group(Node input, List<AggregateCall> calls, List<Integer> ids) {
        List<Node> branches = new ArrayList<>();
        List<List<Integer>> fields = new ArrayList<>();
        Node rows = input;
        List<Integer> keyIds = keys;
        List<AggregateCall> levelCalls = calls;
        for (int number = sets.size() - 1; number >= 0; number--) {
            List<Integer> positions = sets.get(number).asList();
            List<Integer> levelKeys = Nodes.map(positions, keyIds::get);
            List<Integer> totals = Nodes.map(levelCalls, call -> columns.add(call.type()));
            SharedPlan level = new SharedPlan(new Node.Aggregate(rows, levelKeys, totals, levelCalls));
            List<Integer> sources = Nodes.concat(levelKeys, totals);

            List<Integer> shown = columns.addLike(sources);
            Extension branch = new Extension(columns, new Node.Shared(level, shown, sources));
            fields.add(branch.columns(outputs(number, shown, calls)));
            branches.add(branch.node());

            List<Integer> passed = columns.addLike(sources);
            rows = new Node.Shared(level, passed, sources);
            keyIds = new ArrayList<>(keyIds);
            for (int i = 0; i < positions.size(); i++) {
                keyIds.set(positions.get(i), passed.get(i));
            }
            levelCalls = Partials.combining(levelCalls, passed.subList(positions.size(), passed.size()));
        }
        return new Node.Union(branches, ids, fields);
    }

    /** Takes a level's columns, which are its set's keys and then its totals. */
    private List<Expr> outputs(int number, List<Integer> level, List<AggregateCall> calls) {
        List<Expr> outputs = new ArrayList<>();
        int next = 0;
        for (int key : keys) {
            boolean inSet = sets.get(number).get(outputs.size());
            outputs.add(inSet ? columns.ref(level.get(next++)) : new Expr.Literal(null, columns.type(key)));
        }
        outputs.add(new Expr.Literal(number, Type.INTEGER));
        for (AggregateCall call : calls) {
            outputs.add(Partials.result(call, columns.ref(level.get(next++))));
        }
        return outputs;
    }
}
