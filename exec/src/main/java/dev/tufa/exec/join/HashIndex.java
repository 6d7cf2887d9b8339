package dev.tufa.exec.join;

import static dev.tufa.exec.join.JoinTable.END;

import com.google.common.math.IntMath;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.Equality;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.plan.JoinKey;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows by all 64 bits of their key's hash, in one open-addressed table for each part of the hashes. A slot has the
 * hash and then its first row plus one, so a lookup touches one cache line. No two of its keys have the same hash.
 */
final class HashIndex implements KeyIndex {
    /** The rows of an average part fill half of a table of this many slots, or of a multiple if there are very many. */
    private static final int SLOTS_PER_BATCH_ROW = 8;

    private static final double MAX_LOAD = 0.6;
    /** A table for fewer rows stays in the cache even if it is mostly empty. */
    private static final int ROOMY_ROWS = 1 << 11;

    private final KeyColumns stored;
    private final long[][] tables;
    private final AtomicInteger keyCount = new AtomicInteger();
    private volatile boolean unique = true;
    private volatile boolean crowded;

    private HashIndex(KeyColumns keys, List<JoinKey> joinKeys, int[] nextRows, Workspace workspace) {
        long partRows =
                IntMath.ceilingPowerOfTwo(SLOTS_PER_BATCH_ROW * keys.context().batchRows()) / 2;
        while (keys.rowCount() / partRows >= DealtRows.MAX_PARTS) {
            partRows *= 2;
        }
        // A part with many more rows than the average has them from a few keys that repeat.
        int mostKeys = (int) (2 * partRows);
        this.stored = keys;
        this.tables = new long[(int) (keys.rowCount() / partRows) + 1][];
        try (DealtRows dealt = new DealtRows(
                keys, tables.length, (values, count, hashes, parts) -> deal(values, joinKeys, count, hashes, parts))) {
            dealt.forEachPart(part -> {
                Filler filler = new Filler(Math.min(dealt.rowCount(part), mostKeys), nextRows, workspace);
                dealt.visit(part, filler);
                tables[part] = filler.finish(workspace);
            });
        }
    }

    /** Returns null, leaving {@code nextRows} to be reset, if keys share a hash or crowd into one part. */
    static @Nullable HashIndex of(KeyColumns keys, List<JoinKey> joinKeys, int[] nextRows, Workspace workspace) {
        HashIndex index = new HashIndex(keys, joinKeys, nextRows, workspace);
        return !index.crowded && (index.unique || index.chainsHaveOneKey(nextRows)) ? index : null;
    }

    private void deal(Vector[] keys, List<JoinKey> joinKeys, int count, long[] hashes, int[] parts) {
        Hashes.ofRows(keys, count, hashes);
        for (int i = 0; i < count; i++) {
            parts[i] = part(hashes[i], tables.length);
        }
        Keys.dropNulls(keys, joinKeys, parts);
    }

    /** Goes by the top of the hash's lower half, since the rows of a spilled partition agree in the upper. */
    private static int part(long hash, int parts) {
        return (int) ((Integer.toUnsignedLong((int) hash) * parts) >>> 32);
    }

    /** Returns the slot of a hash, or the empty one where it belongs. */
    private static int slotOf(long[] table, long hash) {
        int mask = table.length - 2;
        int slot = (int) hash & mask;
        while (table[slot + 1] != 0 && table[slot] != hash) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    /** Fills the table of one part. */
    private final class Filler implements DealtRows.Visitor {
        private final Workspace own;
        private final long[] table;
        private final int[] nextRows;
        private int keys;

        Filler(int mostKeys, int[] nextRows, Workspace workspace) {
            this.own = workspace.part();
            this.table = own.longs(lengthFor(mostKeys));
            this.nextRows = nextRows;
        }

        private int lengthFor(int keyCount) {
            int spare = tables.length == 1 ? 2 * Math.min(keyCount, ROOMY_ROWS) : 0;
            return 2 * IntMath.ceilingPowerOfTwo(1 + (int) (keyCount / MAX_LOAD) + spare);
        }

        /** Returns the table, or a smaller copy if keys repeated. */
        long[] finish(Workspace workspace) {
            keyCount.addAndGet(keys);
            if (lengthFor(keys) >= table.length) {
                return table;
            }
            long[] smaller = workspace.longs(lengthFor(keys));
            for (int from = 0; from < table.length; from += 2) {
                if (table[from + 1] != 0) {
                    int slot = slotOf(smaller, table[from]);
                    smaller[slot] = table[from];
                    smaller[slot + 1] = table[from + 1];
                }
            }
            own.close();
            return smaller;
        }

        @Override
        public void visit(long[] hashes, short[] offsets, int firstRow, int from, int to) {
            int repeats = 0;
            for (int i = to - 1; i >= from; i--) {
                long hash = hashes[i];
                int slot = slotOf(table, hash);
                int row = firstRow + offsets[i];
                if (table[slot + 1] != 0) {
                    nextRows[row] = (int) table[slot + 1] - 1;
                    repeats++;
                } else if (++keys >= table.length / 2) {
                    crowded = true;
                    return;
                }
                table[slot] = hash;
                table[slot + 1] = row + 1L;
            }
            if (repeats > 0 && unique) {
                unique = false;
            }
        }
    }

    private boolean chainsHaveOneKey(int[] nextRows) {
        AtomicBoolean collided = new AtomicBoolean();
        if (keysToCheck(stored.columns().toArray(new Vector[0])) > 0) {
            stored.forEachChunk(stored.tasks(), (keys, first) -> {
                int count = keys[0].count();
                if (!allEqual(keys, count, Arrays.copyOfRange(nextRows, first, first + count))) {
                    collided.set(true);
                }
            });
        }
        return !collided.get();
    }

    /** Rows go on in rounds, a slot at a time and without a branch, so that the cache misses of a round overlap. */
    @Override
    public void find(Vector[] keys, int count, long[] hashes, int[] open, int[] firstRows) {
        Hashes.ofRows(keys, count, hashes);
        tryFirstSlots(tables, hashes, count, firstRows);
        int openCount = 0;
        for (int row = 0; row < count; row++) {
            open[openCount] = row;
            openCount += (firstRows[row] + 1) >>> 31;
        }
        for (int step = 2; openCount > 0; step += 2) {
            tryLaterSlots(tables, hashes, step, open, openCount, firstRows);
            openCount = keepOpen(open, openCount, firstRows);
        }
        if (stored.rowCount() > 0 && !allEqual(keys, count, firstRows)) {
            dropUnequal(keys, count, firstRows);
        }
    }

    private static void tryFirstSlots(long[][] tables, long[] hashes, int count, int[] firstRows) {
        for (int row = 0; row < count; row++) {
            firstRows[row] = trySlot(tables, hashes[row], 0);
        }
    }

    private static void tryLaterSlots(
            long[][] tables, long[] hashes, int step, int[] open, int count, int[] firstRows) {
        for (int i = 0; i < count; i++) {
            firstRows[open[i]] = trySlot(tables, hashes[open[i]], step);
        }
    }

    private static int keepOpen(int[] open, int count, int[] firstRows) {
        int openCount = 0;
        for (int i = 0; i < count; i++) {
            int row = open[i];
            open[openCount] = row;
            openCount += (firstRows[row] + 1) >>> 31;
        }
        return openCount;
    }

    /** Returns a slot's row, END if it is empty, and less than that if it has another hash. */
    private static int trySlot(long[][] tables, long hash, int step) {
        long[] table = tables[part(hash, tables.length)];
        int slot = ((int) hash + step) & (table.length - 2);
        long difference = table[slot] ^ hash;
        int other = (int) ((difference | -difference) >> 63);
        return (((int) table[slot + 1] ^ other) - other) - 1;
    }

    /** A word is hashed one to one, so if the last key is one and the others are equal, the hash decides. */
    private int keysToCheck(Vector[] keys) {
        int last = keys.length - 1;
        return isPlainWords(keys[last]) && isPlainWords(stored.columns().get(last)) ? last : keys.length;
    }

    private static boolean isPlainWords(Vector key) {
        return key.type().kind().isExactWord() && key.nulls() == null && key.highs() == null;
    }

    private boolean allEqual(Vector[] keys, int count, int[] rows) {
        for (int key = keysToCheck(keys) - 1; key >= 0; key--) {
            if (!Equality.allEqual(keys[key], count, stored.columns().get(key), rows)) {
                return false;
            }
        }
        return true;
    }

    private void dropUnequal(Vector[] keys, int count, int[] rows) {
        for (int key = 0; key < keys.length; key++) {
            for (int row = 0; row < count; row++) {
                if (rows[row] != END
                        && !Equality.equal(keys[key], row, stored.columns().get(key), rows[row])) {
                    rows[row] = END;
                }
            }
        }
    }

    int keyCount() {
        return keyCount.get();
    }

    @Override
    public boolean isUnique() {
        return unique;
    }

    @Override
    public long memorySize() {
        return Arrays.stream(tables)
                .mapToLong(table -> HeapSizes.ofArray(8L * table.length))
                .sum();
    }
}
