package dev.tufa.exec.join;

import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.type.Schema;
import java.util.BitSet;
import java.util.List;

/** How a join divides a right input that does not fit in memory. */
enum Division {
    /** Both inputs by the hash of their keys. Each right part meets the left part of the same number. */
    BY_KEY,
    /** The right input into equal parts, each of which meets the whole left input. */
    EVENLY,
    /** Not at all: it fits, or the join fails. */
    NONE;

    /** Returns what is left for right rows that keys do not tell apart. */
    static Division withoutKeys(JoinShape shape) {
        boolean needsAllMatches = shape.kind().keepsUnmatchedLeft() || shape.kind() == JoinKind.SEMI;
        return needsAllMatches ? NONE : EVENLY;
    }

    /** Returns one worker's partitions for either input, which write straight to disk. */
    Partitions partitions(Context context, JoinShape shape, Schema schema, List<Integer> keys, int level) {
        BitSet distinctNulls = new BitSet();
        for (int key = 0; key < keys.size(); key++) {
            distinctNulls.set(key, !shape.keys().get(key).nullsMatch());
        }
        Partitions partitions =
                new Partitions(context, schema, this == BY_KEY ? keys : List.of(), distinctNulls, level);
        partitions.spill();
        return partitions;
    }
}
