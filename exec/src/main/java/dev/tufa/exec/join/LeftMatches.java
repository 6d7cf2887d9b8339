package dev.tufa.exec.join;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What the left rows have met so far, while they pass one block of right rows after another. Each chunk of left rows has
 * its own bits, and is probed by one worker at a time.
 */
final class LeftMatches {
    private final List<Split> splits = new ArrayList<>();
    private final List<BitSet> matched = new ArrayList<>();
    private final List<BitSet> unknown = new ArrayList<>();
    private final Reservation reservation;
    private boolean lastPass;

    /** Takes splits of one whole batch each. */
    LeftMatches(Context context, JoinShape shape, List<Split> chunks) {
        long rows = chunks.stream().mapToLong(Split::estimatedRows).sum();
        this.reservation = context.reserve();
        reservation.resize(rows * (shape.kind().isMark() ? 2 : 1) / Byte.SIZE);
        for (Split chunk : chunks) {
            long number = splits.size();
            splits.add(Split.of(chunk.estimatedRows(), () -> BatchReader.of(() -> numbered(context, chunk, number))));
            matched.add(new BitSet((int) chunk.estimatedRows()));
            unknown.add(new BitSet(shape.kind().isMark() ? (int) chunk.estimatedRows() : 0));
        }
    }

    private static MaterializedBatch numbered(Context context, Split chunk, long number) {
        try (Owner owner = new Owner();
                BatchReader reader = chunk.open(context.backend())) {
            MaterializedBatch rows = requireNonNull(reader.next());
            owner.onRelease(rows::close);
            Column numbers = context.backend().constant(Type.BIGINT, number, rows.positionCount(), owner);
            return rows.withColumn("chunk", numbers).owning(owner.pin());
        }
    }

    /** Returns the left rows, with the number of their chunk as one more column. */
    List<Split> startPass(boolean last) {
        lastPass = last;
        return splits;
    }

    boolean isLastPass() {
        return lastPass;
    }

    /** Merges a batch's flags with those of earlier passes, both ways. Only a mark join has flags for unknown. */
    void exchange(MaterializedBatch batch, boolean[] matchedRows, boolean[] unknownRows) {
        int chunk =
                ((Number) requireNonNull(batch.column(batch.columnCount() - 1).at(0))).intValue();
        exchange(matched.get(chunk), batch.selection(), matchedRows);
        if (unknownRows.length > 0) {
            exchange(unknown.get(chunk), batch.selection(), unknownRows);
        }
    }

    private static void exchange(BitSet positions, SelectionVector rows, boolean[] flags) {
        for (int row = 0; row < rows.count(); row++) {
            if (flags[row]) {
                positions.set(rows.position(row));
            } else {
                flags[row] = positions.get(rows.position(row));
            }
        }
    }

    void release() {
        matched.clear();
        unknown.clear();
        reservation.close();
    }
}
