package dev.tufa.exec.pipeline;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import org.jspecify.annotations.Nullable;

/** For tests: passes on a copy of each batch and then ruins it, which exposes any consumer that kept a borrowed column. */
final class ScratchPoisoner implements Operator {
    private Vector[] copies = {};

    @Override
    public MaterializedBatch push(MaterializedBatch input) {
        copies = Vector.array(input.columnCount());
        for (int i = 0; i < copies.length; i++) {
            Vector values = input.read(i, new Vector());
            copies[i].clear(values.type());
            copies[i].append(values);
        }
        return MaterializedBatch.borrowing(input.schema(), copies, input.rowCount());
    }

    @Override
    public @Nullable MaterializedBatch resume() {
        for (Vector copy : copies) {
            copy.poison();
        }
        return null;
    }
}
