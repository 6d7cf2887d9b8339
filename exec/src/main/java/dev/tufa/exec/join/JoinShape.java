package dev.tufa.exec.join;

import com.google.common.collect.Lists;
import dev.tufa.exec.buffer.Partitions;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A join node, with the right input cut down to the columns that the join uses. These are numbered after the left
 * columns, as in the node.
 *
 * @param buildColumns where the right columns that are kept lie in the right input
 */
record JoinShape(
        JoinKind kind,
        Schema probeSchema,
        Schema buildSchema,
        List<Integer> buildColumns,
        List<JoinKey> keys,
        @Nullable Expr residual,
        List<Integer> outputs,
        Schema outputSchema) {

    static JoinShape of(PlanNode.Join node) {
        Schema probe = Schema.unnamed(node.left().types());
        Schema right = Schema.unnamed(node.right().types());
        int width = probe.size();
        Expr residual = node.residual();
        BitSet used = residual == null ? new BitSet() : residual.columns();
        for (int column : node.outputs()) {
            used.set(column);
        }
        for (JoinKey key : node.keys()) {
            used.set(width + key.right());
        }
        List<Integer> kept = new ArrayList<>();
        for (int column = 0; column < right.size(); column++) {
            if (used.get(width + column)) {
                kept.add(column);
            }
        }
        IntUnaryOperator renumber = column ->
                column < width ? column : width + used.get(width, column).cardinality();
        return new JoinShape(
                node.kind(),
                probe,
                right.select(kept),
                kept,
                List.copyOf(Lists.transform(
                        node.keys(), key -> new JoinKey(key.left(), kept.indexOf(key.right()), key.nullsMatch()))),
                residual == null
                        ? null
                        : residual.mapColumns(ref -> new Expr.ColumnRef(renumber.applyAsInt(ref.index()), ref.type())),
                List.copyOf(Lists.transform(node.outputs(), renumber::applyAsInt)),
                Schema.unnamed(node.typesOver(probe.types(), right.types())));
    }

    int probeWidth() {
        return probeSchema.size();
    }

    List<Integer> probeKeys() {
        return Lists.transform(keys, JoinKey::left);
    }

    List<Integer> buildKeys() {
        return Lists.transform(keys, JoinKey::right);
    }

    /** Returns for each output the left column that it is, or as a right key is equal to; or else -1. */
    List<Integer> probeSources() {
        return Lists.transform(outputs, column -> {
            int key = buildKeys().indexOf(column - probeWidth());
            return column < probeWidth() ? column : key < 0 ? -1 : probeKeys().get(key);
        });
    }

    /** Whether the output or the residual has a right column. */
    boolean shows(int buildColumn) {
        int column = probeWidth() + buildColumn;
        return outputs.contains(column)
                || (residual != null && residual.columns().get(column));
    }

    /** Whether right rows are emitted at the end, according to whether any left row matched them. */
    boolean tracksBuildMatches() {
        return kind.keepsUnmatchedRight() || kind == JoinKind.RIGHT_SEMI;
    }

    /** Whether a left row's output depends on whether any right row matched it. */
    boolean tracksProbeMatches() {
        return kind.keepsUnmatchedLeft() || kind == JoinKind.SEMI;
    }

    /** Whether any right row with a left row's key serves as well as all of them. */
    boolean needsOnePair() {
        return residual == null && !kind.emitsPairs();
    }

    /** Whether all that counts of the right rows is which keys they have. */
    boolean asksOnlyForKeys() {
        return !keys.isEmpty() && needsOnePair() && !tracksBuildMatches();
    }

    /** Whether a NULL in this key of a left row can find a match among right rows with such keys. */
    boolean matchesNull(int key, Keys right) {
        return keys.get(key).nullsMatch() && right.hasNull();
    }

    /** Whether left rows may be dropped if this key of theirs is NULL or not among the right ones. */
    boolean canFilterLeft(int key, Keys right) {
        return !kind.keepsUnmatchedLeft() && !matchesNull(key, right);
    }

    /** Returns one worker's partitions for either input, which write straight to disk. */
    Partitions partitions(Context context, Schema schema, List<Integer> keyColumns, int level) {
        BitSet distinctNulls = new BitSet();
        for (int key = 0; key < keys.size(); key++) {
            distinctNulls.set(key, !keys.get(key).nullsMatch());
        }
        int widest = Math.max(probeSchema.size(), buildSchema.size());
        Partitions partitions = new Partitions(context, schema, widest, keyColumns, distinctNulls, level);
        partitions.spill();
        return partitions;
    }

    /** Returns the output columns, given a column for each left and right one and the mark. */
    MaterializedBatch output(IntFunction<Column> columns, int positionCount) {
        Column[] picked = new Column[outputs.size()];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = columns.apply(outputs.get(i));
        }
        return MaterializedBatch.borrowing(outputSchema, picked, positionCount);
    }
}
