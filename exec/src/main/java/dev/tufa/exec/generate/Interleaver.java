package dev.tufa.exec.generate;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Repeats each input row beside the value of each of some of its columns in turn. */
final class Interleaver implements Operator {
    private final Schema schema;
    private final List<Integer> items;
    private final LazyColumn[] repeated;
    private final Vector scratch = new Vector();
    private final Vector[] values = new Vector[1];

    /** The batch's values of one column after another. */
    private final Vector stacked = new Vector();

    /** For each output row of the batch, its place in {@link #stacked} and its input row. */
    private int[] places = {};

    private int[] rows = {};
    private final int[] positions;
    private @Nullable MaterializedBatch input;
    private int emitted;

    Interleaver(PlanNode.Generate node, int batchRows) {
        this.schema = Schema.unnamed(node.types());
        this.items = node.generators().get(0).arguments();
        this.repeated = LazyColumn.array(schema.size() - 1);
        this.positions = new int[batchRows];
    }

    @Override
    public @Nullable MaterializedBatch push(MaterializedBatch batch) {
        input = batch;
        emitted = 0;
        stacked.clear(schema.type(repeated.length));
        for (int item : items) {
            stacked.append(batch.read(item, scratch));
        }
        if (places.length != stacked.count()) {
            arrange(batch.rowCount());
        }
        return resume();
    }

    private void arrange(int rowCount) {
        places = new int[stacked.count()];
        rows = new int[places.length];
        for (int item = 0, width = items.size(); item < width; item++) {
            for (int row = 0; row < rowCount; row++) {
                places[row * width + item] = item * rowCount + row;
                rows[row * width + item] = row;
            }
        }
    }

    @Override
    public @Nullable MaterializedBatch resume() {
        int count = Math.min(positions.length, places.length - emitted);
        if (count == 0) {
            return null;
        }
        MaterializedBatch batch = requireNonNull(input);
        SelectionVector chosen = SelectionVector.borrow(positions, count);
        System.arraycopy(places, emitted, positions, 0, count);
        values[0] = stacked.read(chosen, scratch);
        System.arraycopy(rows, emitted, positions, 0, count);
        batch.selection().toPositions(positions, count, positions);
        emitted += count;
        return Zipper.output(schema, batch, repeated, chosen, values);
    }
}
