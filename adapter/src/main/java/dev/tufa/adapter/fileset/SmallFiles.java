package dev.tufa.adapter.fileset;

import com.google.common.collect.FluentIterable;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.Split;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Neighbouring small files as one unit of work. One is open at a time. */
final class SmallFiles implements Split {
    /** Opening a file takes about as long as reading this many rows. */
    private static final int ROWS_PER_OPENING = 256;

    private final List<FileScan> files = new ArrayList<>();
    private long rows;

    SmallFiles(FileScan first) {
        add(first);
    }

    void add(FileScan file) {
        files.add(file);
        rows += file.estimatedRows();
    }

    boolean hasRoom(int mostFiles, long mostRows) {
        return files.size() < mostFiles && rows <= mostRows;
    }

    @Override
    public long estimatedRows() {
        return rows + (long) ROWS_PER_OPENING * files.size();
    }

    @Override
    public boolean mayContain(ColumnRange range) {
        return files.stream().anyMatch(file -> file.mayContain(range));
    }

    @Override
    public BatchReader open(Backend backend) {
        Iterator<Split> splits =
                FluentIterable.from(files).transformAndConcat(FileScan::splits).iterator();
        return new BatchReader() {
            private @Nullable BatchReader current;

            @Override
            public @Nullable MaterializedBatch next() {
                MaterializedBatch batch = current == null ? null : current.next();
                while (batch == null) {
                    close();
                    if (!splits.hasNext()) {
                        return null;
                    }
                    current = splits.next().open(backend);
                    batch = current.next();
                }
                return batch;
            }

            @Override
            public void close() {
                if (current != null) {
                    current.close();
                }
                current = null;
            }
        };
    }
}
