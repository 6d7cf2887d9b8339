package dev.tufa.exec.generate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Repeats each input row beside the rows that an application's table function gives for it, a batch at a time. */
final class UserRows implements Operator {
    private final Schema schema;
    private final List<Integer> argumentColumns;
    private final UserFunction.RowSource source;
    private final LazyColumn[] repeated;
    private final Vector[] scratch;

    /** The function's columns, and then any ordinality. */
    private final Vector[] values;

    private final int functionColumns;
    private final int[] positions;

    private Vector[] arguments = {};
    private @Nullable MaterializedBatch input;
    private int nextRow;
    private boolean inCall;
    private long emitted;

    UserRows(Context context, PlanNode.Generate node) {
        Generator call = node.generators().get(0);
        UserFunction.Rows function =
                context.bindings().functions().get(UserFunction.Rows.class, requireNonNull(call.function()));
        List<Type> inputTypes = node.input().types();
        this.schema = Schema.unnamed(node.types());
        this.argumentColumns = call.arguments();
        this.source = function.sources().make(Lists.transform(argumentColumns, inputTypes::get), context.bindings());
        this.repeated = LazyColumn.array(inputTypes.size());
        this.scratch = Vector.array(argumentColumns.size());
        this.values = Vector.array(node.generators().size());
        this.functionColumns = function.columns().size();
        this.positions = new int[context.batchRows()];
        context.owner().onRelease(source::close);
    }

    @Override
    public @Nullable MaterializedBatch push(MaterializedBatch batch) {
        input = batch;
        arguments = Vector.readAll(batch, argumentColumns, scratch);
        nextRow = 0;
        inCall = false;
        return resume();
    }

    @Override
    public @Nullable MaterializedBatch resume() {
        MaterializedBatch batch = requireNonNull(input);
        for (int i = 0; i < values.length; i++) {
            values[i].clear(schema.type(repeated.length + i));
        }
        int count = 0;
        while (count < positions.length && (inCall || startNextCall(batch))) {
            int more = source.append(values, positions.length - count);
            if (values.length > functionColumns) {
                Series.append(values[functionColumns], emitted + 1, 1, more);
            }
            Arrays.fill(positions, count, count + more, batch.selection().position(nextRow - 1));
            emitted += more;
            count += more;
            inCall = count == positions.length;
        }
        return count == 0
                ? null
                : Zipper.output(schema, batch, repeated, SelectionVector.borrow(positions, count), values);
    }

    private boolean startNextCall(MaterializedBatch batch) {
        while (nextRow < batch.rowCount()) {
            int row = nextRow++;
            if (!hasNull(row)) {
                source.start(arguments, row);
                emitted = 0;
                return true;
            }
        }
        return false;
    }

    private boolean hasNull(int row) {
        for (Vector argument : arguments) {
            if (argument.isNull(row)) {
                return true;
            }
        }
        return false;
    }
}
