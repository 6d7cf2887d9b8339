package dev.tufa.spark.stage;

import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Places a join. Its right side runs first, and is then broadcast or shuffled, by its true size. */
record Joins(Cutter cutter, Stages stages) {
    Fragment place(PlanNode.Join join) {
        Fragment right = cutter.cutForDriver(join.right());
        if (right.isInDriver() && !cutter.mayRunInTasks(join.left())) {
            return inDriver(join, cutter.cut(join.left()), right);
        }
        Stage kept = stages.keep(right);
        if (stages.measure(kept).rows() == 0 && !join.kind().keepsUnmatchedLeft()) {
            return Fragment.empty(join.types());
        }
        Fragment left = cutter.cut(thinnedLeft(join, kept));
        // For MARK_IN, each left row must know whether any right key at all is NULL.
        boolean canShuffle = !join.keys().isEmpty() && join.kind() != JoinKind.MARK_IN;
        boolean copies = stages.isSmall(kept) || !canShuffle || (left.isInDriver() && right.isInDriver());
        if (copies && (left.tasks() <= 1 || !judgesRightRows(join.kind()))) {
            Fragment joined = Fragment.over(join, List.of(left, stages.whole(kept)));
            return joined.withHashedOn(left.hashedOn().stream()
                    .map(column -> leftOutput(join, column))
                    .toList());
        } else if (!canShuffle) {
            return inDriver(join, left, stages.whole(kept));
        }
        return shuffled(
                join,
                copies && !join.kind().keepsUnmatchedLeft() ? matching(join, left, kept) : left,
                stages.inPlace(kept));
    }

    private PlanNode thinnedLeft(PlanNode.Join join, Stage right) {
        return join.kind().keepsUnmatchedLeft() || !stages.isSmall(right)
                ? join.left()
                : Thinning.belowGroups(join.left(), cutter.standIn(stages.whole(right)), join.keys())
                        .orElse(join.left());
    }

    /** Whether a right row's fate depends on all left rows, so that no two tasks may have it. */
    private static boolean judgesRightRows(JoinKind kind) {
        return kind.keepsUnmatchedRight() || kind == JoinKind.RIGHT_SEMI;
    }

    private Fragment inDriver(PlanNode.Join join, Fragment left, Fragment right) {
        return Fragment.over(join, List.of(stages.gather(left), right));
    }

    private Fragment matching(PlanNode.Join join, Fragment left, Stage right) {
        PlanNode semi = Thinning.semiJoin(join.left(), join.right(), join.keys());
        return Fragment.over(semi, List.of(left, stages.whole(right))).withHashedOn(left.hashedOn());
    }

    private Fragment shuffled(PlanNode.Join join, Fragment left, Fragment right) {
        List<JoinKey> keys = keysOf(left, join.keys(), JoinKey::left)
                .or(() -> keysOf(right, join.keys(), JoinKey::right))
                .orElse(join.keys());
        List<Fragment> sides = List.of(
                stages.hash(left, keys.stream().map(JoinKey::left).toList()),
                stages.hash(right, keys.stream().map(JoinKey::right).toList()));
        return Fragment.over(join, sides)
                .withHashedOn(keys.stream().map(key -> output(join, key)).toList());
    }

    /** Returns the keys on which a side is hashed already, and so need not move. */
    private static Optional<List<JoinKey>> keysOf(
            Fragment side, List<JoinKey> keys, Function<JoinKey, Integer> column) {
        List<Integer> columns = keys.stream().map(column).toList();
        return side.hashedOn().isEmpty() || !columns.containsAll(side.hashedOn())
                ? Optional.empty()
                : Optional.of(side.hashedOn().stream()
                        .map(each -> keys.get(columns.indexOf(each)))
                        .toList());
    }

    /** Returns an output that has the key in every row, and never a NULL in its place, or -1. */
    private static int output(PlanNode.Join join, JoinKey key) {
        int left = leftOutput(join, key.left());
        return left >= 0 || join.kind().keepsUnmatchedLeft()
                ? left
                : join.outputs().indexOf(join.left().types().size() + key.right());
    }

    private static int leftOutput(PlanNode.Join join, int column) {
        return join.kind().keepsUnmatchedRight() ? -1 : join.outputs().indexOf(column);
    }
}
