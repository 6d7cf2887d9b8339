package dev.tufa.adapter.parquet.write;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.GroupCache;
import dev.tufa.exec.hash.KeyTable;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.List;

/** Numbers the distinct values of one column chunk. */
final class ChunkDictionary {
    private static final int MOST_ENTRIES = 25_000;
    private static final int MOST_BYTES = 1 << 20;

    /** If a first batch this long hardly repeats, the chunk has more values than a dictionary may. */
    private static final int TELLING_ROWS = 1000;

    private static final double HARDLY_REPEATS = 0.96;

    private static final int CACHE_CELLS = 1 << 16;

    private final KeyTable table;
    private final GroupCache cache;
    private final Vector used = new Vector();
    private int[] ids = {};
    private long seen;
    private long bytes;

    ChunkDictionary(Type type) {
        this.table = new KeyTable(List.of(type), Workspace.NONE);
        this.cache = new GroupCache(table, 1, CACHE_CELLS, Workspace.NONE);
    }

    int size() {
        return table.size();
    }

    Vector entries() {
        return table.key(0);
    }

    /** Appends the values' numbers, or returns false if a dictionary no longer pays. */
    boolean encode(Vector values, Runs codes) {
        int count = values.count();
        int before = size();
        ids = Ints.ensureCapacity(ids, count, 0);
        cache.insert(new Vector[] {values}, count, ids);
        seen += count;
        if (values.type().kind().isBytes() && size() > before) {
            countBytes(before);
        }
        if (size() > MOST_ENTRIES || bytes > MOST_BYTES || (seen >= TELLING_ROWS && size() > HARDLY_REPEATS * seen)) {
            return false;
        }
        codes.add(ids, count);
        return true;
    }

    private void countBytes(int from) {
        Vector added = entries().read(SelectionVector.range(from, size() - from), used);
        int[] starts = added.starts();
        int[] ends = added.ends();
        for (int entry = 0; entry < added.count(); entry++) {
            bytes += ends[entry] - starts[entry];
        }
    }

    /** Returns each entry that some codes stand for, once. */
    Vector entriesIn(Runs codes) {
        int[] marks = new int[size()];
        codes.mark(marks);
        int count = 0;
        for (int entry = 0; entry < marks.length; entry++) {
            int mark = marks[entry];
            marks[count] = entry;
            count += mark;
        }
        return entries().read(SelectionVector.borrow(marks, count), used);
    }
}
