package dev.tufa.exec.join;

import com.google.common.math.IntMath;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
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
    Vector[] read(int from, int count) {
        SelectionVector rows = SelectionVector.range(from, count);
        Vector[] values = new Vector[columns.size()];
        Arrays.setAll(values, key -> columns.get(key).read(rows, new Vector()));
        return values;
    }

    KeyColumns only(int key) {
        return new KeyColumns(context, tasks, List.of(columns.get(key)), rowCount);
    }

    /** Runs a task for each batch of rows, and gives it the first of them and their keys. */
    void forEachBatch(Tasks on, ObjIntConsumer<Vector[]> task) {
        int step = context.batchRows();
        on.run(
                IntMath.divide(rowCount, step, RoundingMode.CEILING),
                batch -> task.accept(read(batch * step, Math.min(step, rowCount - batch * step)), batch * step));
    }

    long memorySize() {
        return columns.stream().mapToLong(Vector::memorySize).sum();
    }
}
