package dev.tufa.exec.generate;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Repeats each input row beside its generators' values, paired by position. The shorter ones are padded with NULL. It
 * stops whenever a batch is full, and resumes there.
 */
final class Zipper implements Operator {
    private final Schema schema;
    private final LazyColumn[] repeated;

    /** Null for an ordinality. */
    private final @Nullable Sequence[] sequences;

    private final long[] lengths;
    private final Vector[] values;
    private final int[] positions;
    private @Nullable MaterializedBatch input;
    private int nextRow;
    private long longest;
    private long emitted;

    Zipper(PlanNode.Generate node, int batchRows, ZoneId zone) {
        List<Type> inputTypes = node.input().types();
        this.schema = Schema.unnamed(node.types());
        this.repeated = LazyColumn.array(inputTypes.size());
        this.sequences = new Sequence[node.generators().size()];
        this.lengths = new long[sequences.length];
        this.values = Vector.array(sequences.length);
        this.positions = new int[batchRows];
        for (int i = 0; i < sequences.length; i++) {
            Generator generator = node.generators().get(i);
            sequences[i] = switch (generator.operation()) {
                case SERIES, RANGE -> new Series(generator, zone);
                case UNNEST -> {
                    int column = generator.arguments().get(0);
                    yield new Elements(column, inputTypes.get(column));
                }
                case ORDINALITY -> null;
                case ITEMS, USER -> throw new IllegalArgumentException(generator.operation() + " runs by itself");
            };
        }
    }

    @Override
    public @Nullable MaterializedBatch push(MaterializedBatch batch) {
        input = batch;
        nextRow = 0;
        longest = 0;
        emitted = 0;
        for (Sequence sequence : sequences) {
            if (sequence != null) {
                sequence.open(batch);
            }
        }
        return resume();
    }

    @Override
    public @Nullable MaterializedBatch resume() {
        MaterializedBatch batch = requireNonNull(input);
        for (int i = 0; i < values.length; i++) {
            values[i].clear(schema.type(repeated.length + i));
        }
        int count = 0;
        while (count < positions.length && (emitted < longest || nextRow < batch.rowCount())) {
            if (emitted == longest) {
                start(nextRow++);
            }
            int more = (int) Math.min(positions.length - count, longest - emitted);
            Arrays.fill(positions, count, count + more, batch.selection().position(nextRow - 1));
            append(more);
            count += more;
        }
        return count == 0 ? null : output(schema, batch, repeated, SelectionVector.borrow(positions, count), values);
    }

    private void start(int row) {
        longest = 0;
        emitted = 0;
        for (int i = 0; i < sequences.length; i++) {
            Sequence sequence = sequences[i];
            lengths[i] = sequence == null ? 0 : sequence.start(row);
            longest = Math.max(longest, lengths[i]);
        }
    }

    private void append(int count) {
        for (int i = 0; i < sequences.length; i++) {
            Sequence sequence = sequences[i];
            if (sequence == null) {
                Series.append(values[i], emitted + 1, 1, count);
                continue;
            }
            int present = (int) Math.max(0, Math.min(count, lengths[i] - emitted));
            sequence.appendTo(values[i], present);
            for (int padded = present; padded < count; padded++) {
                values[i].appendNull();
            }
        }
        emitted += count;
    }

    /** Returns some rows of an input batch, and beside them a vector for each generator. */
    static MaterializedBatch output(
            Schema schema, MaterializedBatch batch, LazyColumn[] repeated, SelectionVector rows, Vector[] values) {
        Column[] columns = new Column[schema.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = i < repeated.length ? repeated[i].pointAt(batch.column(i), rows) : values[i - repeated.length];
        }
        return MaterializedBatch.borrowing(schema, columns, rows.count());
    }
}
