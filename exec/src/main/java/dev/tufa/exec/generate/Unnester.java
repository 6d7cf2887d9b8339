package dev.tufa.exec.generate;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.ListColumns;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Schema;
import org.jspecify.annotations.Nullable;

/** Does the work of a {@link Zipper} for one list of words or text, a batch at a time and not a row at a time. */
final class Unnester implements Operator {
    private final Schema schema;
    private final int column;
    private final LazyColumn[] repeated;
    private final ListColumns.Reader elements = new ListColumns.Reader();
    private final Vector scratch = new Vector();
    private final Vector[] values = new Vector[1];
    private final int[] positions;
    private @Nullable MaterializedBatch input;

    Unnester(PlanNode.Generate node, int batchRows) {
        this.schema = Schema.unnamed(node.types());
        this.column = node.generators().get(0).arguments().get(0);
        this.repeated = LazyColumn.array(schema.size() - 1);
        this.positions = new int[batchRows];
    }

    static boolean suits(PlanNode.Generate node) {
        Generator first = node.generators().get(0);
        return node.generators().size() == 1
                && first.operation() == Generator.Operation.UNNEST
                && ListColumns.isReadable(first.type());
    }

    @Override
    public @Nullable MaterializedBatch push(MaterializedBatch batch) {
        input = batch;
        elements.open(batch.read(column, scratch));
        return resume();
    }

    @Override
    public @Nullable MaterializedBatch resume() {
        MaterializedBatch batch = requireNonNull(input);
        values[0] = elements.read(schema.type(repeated.length), positions);
        int count = values[0].count();
        batch.selection().toPositions(positions, count, positions);
        return count == 0
                ? null
                : Zipper.output(schema, batch, repeated, SelectionVector.borrow(positions, count), values);
    }
}
