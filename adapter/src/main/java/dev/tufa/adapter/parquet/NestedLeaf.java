package dev.tufa.adapter.parquet;

import dev.tufa.adapter.file.Damage;
import dev.tufa.adapter.parquet.page.Buffers;
import dev.tufa.adapter.parquet.page.ChunkDecoder;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;

/** Collects the levels and values that one leaf of a nested column has for some rows, which may span pages. */
final class NestedLeaf {
    /** What an entry takes beside its text, in the levels and in a vector. */
    private static final int ENTRY_BYTES = 24;

    private final Node.Leaf leaf;
    private final ChunkDecoder chunk;
    private final LeafReader reader;
    private final Buffers buffers;
    private final Runnable checkCancelled;
    private final Vector piece = new Vector();
    private final int[] slots;
    /** Repetition levels that were read ahead, since only the next entry tells that a row has ended. */
    private final long[] ahead;

    private int aheadFrom;
    private int aheadTo;
    private long usedBytes;
    private long reservedBytes;

    final Vector values = new Vector();
    byte[] repetitions = {};
    byte[] definitions = {};
    int count;

    NestedLeaf(Node.Leaf leaf, ChunkDecoder chunk, int capacity, Buffers buffers, Runnable checkCancelled) {
        this.leaf = leaf;
        this.chunk = chunk;
        this.reader = new LeafReader(chunk, leaf.conversion());
        this.buffers = buffers;
        this.checkCancelled = checkCancelled;
        this.slots = buffers.ints(capacity);
        this.ahead = buffers.words(capacity);
    }

    /** Passes over {@code skipped} rows, and collects the next {@code rows}. */
    void load(long skipped, int rows) {
        values.clear(leaf.type());
        count = 0;
        usedBytes = 0;
        pass(skipped, false);
        pass(rows, true);
    }

    private void pass(long rows, boolean collect) {
        long started = 0;
        while (aheadFrom < aheadTo || readAhead()) {
            if (started == 0 && ahead[aheadFrom] != 0) {
                throw Damage.of("a row starts with a repeated value");
            }
            int end = aheadFrom;
            for (; end < aheadTo && (ahead[end] != 0 || started < rows); end++) {
                started += ahead[end] == 0 ? 1 : 0;
            }
            chunk.advance(end - aheadFrom);
            if (collect && end > aheadFrom) {
                collect(end - aheadFrom);
            }
            aheadFrom = end;
            if (end < aheadTo) {
                return;
            }
        }
        if (started < rows) {
            throw Damage.of("the pages hold fewer rows than the footer says");
        }
    }

    private boolean readAhead() {
        checkCancelled.run();
        aheadFrom = 0;
        aheadTo = chunk.available();
        if (aheadTo > 0) {
            chunk.readRepetitions(ahead, aheadTo);
        }
        return aheadTo > 0;
    }

    private void collect(int entries) {
        account((long) ENTRY_BYTES * entries);
        repetitions = com.google.common.primitives.Bytes.ensureCapacity(repetitions, count + entries, count);
        definitions = com.google.common.primitives.Bytes.ensureCapacity(definitions, count + entries, count);
        long[] levels = chunk.definitions();
        int found = 0;
        for (int i = 0; i < entries; i++) {
            int level = levels == null ? leaf.depth().defined() : (int) levels[i];
            repetitions[count + i] = (byte) ahead[aheadFrom + i];
            definitions[count + i] = (byte) level;
            slots[found] = i;
            found += level >= leaf.depth().exists() ? 1 : 0;
        }
        count += entries;
        if (found > 0) {
            try {
                reader.read(SelectionVector.borrow(slots, found), true, piece);
            } catch (BadValue e) {
                throw blame(count - entries + e.position, e.error);
            }
            account(leaf.type().kind().isBytes() ? piece.textBytes() : 0);
            values.append(piece);
        }
    }

    /** Returns an error for the row that a collected entry belongs to. */
    BadValue blame(int entry, TufaException error) {
        int row = -1;
        for (int i = 0; i <= entry; i++) {
            row += repetitions[i] == 0 ? 1 : 0;
        }
        return new BadValue(row, error);
    }

    /** The values are copied for each level above the leaf, into arrays that grow by doubling. */
    private void account(long moreBytes) {
        usedBytes += moreBytes;
        long needed = 2 * usedBytes * (2 + leaf.depth().defined());
        if (needed > reservedBytes) {
            buffers.reserve(needed - reservedBytes, 2 * usedBytes);
            reservedBytes = needed;
        }
    }
}
