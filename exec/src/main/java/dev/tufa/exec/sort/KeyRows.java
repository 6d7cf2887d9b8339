package dev.tufa.exec.sort;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.disk.TempFile;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;

/** The keys of a few rows of runs, each in the column that it has in a run. The other columns are empty. */
final class KeyRows {
    private final SortJob job;
    private final int[] keyColumns;
    private final Vector[] columns;
    private final Vector scratch = new Vector();

    KeyRows(SortJob job) {
        this.job = job;
        this.keyColumns =
                job.runKeys().stream().mapToInt(SortKey::column).distinct().toArray();
        this.columns = job.runSchema().types().stream().map(Vector::new).toArray(Vector[]::new);
    }

    /** Reads what {@link #spill} wrote. */
    static KeyRows read(SortJob job, TempFile.Extent extent) {
        KeyRows rows = new KeyRows(job);
        Vector[] keys = job.context().unspillVectors(extent, rows.keySchema());
        for (int i = 0; i < keys.length; i++) {
            rows.columns[rows.keyColumns[i]] = keys[i];
        }
        return rows;
    }

    TempFile.Extent spill() {
        Vector[] keys = Arrays.stream(keyColumns).mapToObj(i -> columns[i]).toArray(Vector[]::new);
        return job.context().spill(Frame.write(MaterializedBatch.borrowing(keySchema(), keys, count())));
    }

    private Schema keySchema() {
        return Schema.unnamed(
                Arrays.stream(keyColumns).mapToObj(job.runSchema()::type).toList());
    }

    /** Copies a row. Text is spelt out, so that it holds no dictionary and threads can share it. */
    void add(Vector[] source, int row) {
        for (int column : keyColumns) {
            Vector value = source[column].read(SelectionVector.range(row, 1), scratch);
            if (value.dictionary() == null) {
                columns[column].append(value);
            } else if (value.isNull(0)) {
                columns[column].appendNull();
            } else {
                columns[column].appendText(value.bytes(), value.starts()[0], value.ends()[0]);
            }
        }
    }

    KeyRows everySecond() {
        KeyRows fewer = new KeyRows(job);
        for (int row = 0; row < count(); row += 2) {
            fewer.add(columns, row);
        }
        return fewer;
    }

    Vector[] columns() {
        return columns;
    }

    int count() {
        return columns[keyColumns[0]].count();
    }

    long memorySize() {
        long bytes = 0;
        for (int column : keyColumns) {
            bytes += columns[column].memorySize();
        }
        return bytes;
    }
}
