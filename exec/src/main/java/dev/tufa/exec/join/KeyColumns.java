package dev.tufa.exec.join;

import com.google.common.math.IntMath;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Tasks;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * The keys of all of a table's rows, which any number of threads may read.
 *
 * @param tasks runs the steps of building the table
 */
record KeyColumns(Context context, Tasks tasks, List<Vector> columns, int rowCount) {
    /** Reads some rows into arrays that last while the workspace is open. */
    Vector[] read(int from, int count, Workspace scratch) {
        SelectionVector rows = SelectionVector.range(from, count);
        Vector[] values = new Vector[columns.size()];
        Arrays.setAll(
                values,
                key -> columns.get(key).read(rows, new Vector(columns.get(key).type(), scratch)));
        return values;
    }

    KeyColumns only(int key) {
        return new KeyColumns(context, tasks, List.of(columns.get(key)), rowCount);
    }

    /** Runs a task for each chunk of rows, and gives it their keys and the first of them. */
    void forEachChunk(Tasks on, ObjIntConsumer<Vector[]> task) {
        int step = DealtRows.chunkRows(context);
        on.run(IntMath.divide(rowCount, step, RoundingMode.CEILING), chunk -> {
            try (Workspace scratch = new Workspace()) {
                task.accept(read(chunk * step, Math.min(step, rowCount - chunk * step), scratch), chunk * step);
            }
        });
    }

    long memorySize() {
        return columns.stream().mapToLong(Vector::memorySize).sum();
    }
}
