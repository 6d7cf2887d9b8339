package dev.tufa.adapter.stored;

import com.google.common.base.Suppliers;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Rows spread evenly over a version of a table. Every column is sampled in the same rows. Thread-safe. */
final class Sample {
    private static final int MOST_ROWS = 2048;
    private static final long MOST_BYTES = 4 << 20;

    /** Sampling loads whole chunks, so in a large table it visits only segments with about this many rows in all. */
    private static final long MOST_VISITED_ROWS = 8_000_000;

    private static final long MOST_VISITED_ROWS_IF_EVICTED = 500_000;

    private final Schema schema;
    private final List<Segment> segments;
    private final long visitedRows;
    private final int rowCount;
    private final AtomicReferenceArray<Column> columns;
    /** The sampled positions of each segment. */
    private final Supplier<int[][]> positions = Suppliers.memoize(this::pickAll);

    Sample(Schema schema, List<Segment> all) {
        long rows = rowsOf(all);
        long bytes = all.stream().mapToLong(Segment::expandedBytes).sum();
        boolean fits = all.isEmpty() || bytes <= all.get(0).memory().limitBytes();
        long stride = Math.max(1, rows / (fits ? MOST_VISITED_ROWS : MOST_VISITED_ROWS_IF_EVICTED));
        this.schema = schema;
        this.segments = IntStream.range(0, all.size())
                .filter(index -> index % stride == 0)
                .mapToObj(all::get)
                .toList();
        this.visitedRows = rowsOf(segments);
        long rowBytes = Math.max(1, bytes / Math.max(1, rows));
        this.rowCount = (int) Math.min(Math.min(MOST_ROWS, visitedRows), Math.max(1, MOST_BYTES / rowBytes));
        this.columns = new AtomicReferenceArray<>(schema.size() + 1);
    }

    private static long rowsOf(List<Segment> segments) {
        return segments.stream().mapToLong(Segment::rowCount).sum();
    }

    int rowCount() {
        return rowCount;
    }

    /** Returns the values of a column, where the one after the last is the row id. */
    Column column(int column) {
        Column values = columns.get(column);
        if (values == null) {
            values = take(column);
            columns.set(column, values);
        }
        return values;
    }

    private Vector take(int column) {
        Vector sample = new Vector(StoredTable.withRowId(schema).type(column).withNullable(true));
        Vector scratch = new Vector();
        int[][] picked = positions.get();
        for (int at = 0; at < picked.length; at++) {
            Segment segment = segments.get(at);
            if (picked[at].length > 0) {
                try (Owner user = new Owner()) {
                    Column values = column == schema.size()
                            ? segment.rows().idVector()
                            : segment.chunk(column).column(user, scratch);
                    sample.append(values.read(SelectionVector.borrow(picked[at], picked[at].length), scratch));
                }
            }
        }
        // Spans of coded text are filled on first use, which must not happen in two threads at once.
        sample.starts();
        return sample;
    }

    private int[][] pickAll() {
        int[][] picked = new int[segments.size()][];
        int[] rows = new int[rowCount];
        long firstRow = 0;
        for (int at = 0, taken = 0; at < picked.length; at++) {
            Segment segment = segments.get(at);
            int count = pick(taken, firstRow, segment.rowCount(), rows);
            if (count > 0) {
                segment.rows().live().toPositions(rows, count, rows);
            }
            picked[at] = Arrays.copyOf(rows, count);
            taken += count;
            firstRow += segment.rowCount();
        }
        return picked;
    }

    /** Picks one row from each of equal stretches, at a scattered place, so that periodic data does not fool it. */
    private int pick(int taken, long firstRow, int segmentRows, int[] positions) {
        int count = 0;
        for (int stretch = taken; stretch < rowCount; stretch++) {
            long from = visitedRows * stretch / rowCount;
            long to = visitedRows * (stretch + 1) / rowCount;
            long position = from + Math.floorMod(Hashes.mix(stretch), to - from) - firstRow;
            if (position >= segmentRows) {
                break;
            }
            positions[count++] = (int) position;
        }
        return count;
    }
}
