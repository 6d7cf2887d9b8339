package dev.tufa.exec.hash;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0, in order of arrival, with NULL equal to NULL.
 *
 * <p>A batch is handled in tight passes: hash every row, find a slot with the same 32 hash bits, then check the keys
 * column by column. Only the rare row that fails the check is probed on its own. One thread inserts; after
 * {@link #freeze} any number may {@link #find}.
 */
public final class KeyTable {
    public static final int ABSENT = -1;
    private static final int MAX_SLOTS = 1 << 30;
    /** A table of this many slots stays in the processor's own caches. */
    private static final int CACHED_SLOTS = 1 << 15;

    private final Workspace workspace;
    private final Vector[] keys;
    private final Vector scratch = new Vector();
    /** The low half of a key's hash, then its number plus one. Zero is an empty slot. */
    private long[] slots = new long[16];

    private int size;
    /** The keys from here on were appended, and have no slot yet. */
    private int slotted;

    /** The hashes of the first keys, in a table of groups that has text. */
    private final @Nullable Vector keptHashes;

    private long[] hashes = {};
    private int[] fresh = {};
    private int freshCount;

    public KeyTable(List<Type> types, Workspace workspace) {
        this(types, workspace, false);
    }

    private KeyTable(List<Type> types, Workspace workspace, boolean keepsHashes) {
        this.workspace = workspace;
        this.keys = new Vector[types.size()];
        boolean text = false;
        for (int i = 0; i < keys.length; i++) {
            keys[i] = new Vector(types.get(i).withNullable(true), workspace);
            text |= types.get(i).kind().isBytes();
        }
        this.keptHashes = text && keepsHashes ? new Vector(Type.BIGINT, workspace) : null;
    }

    /** Makes a table that keeps the hashes of keys with text, for {@link #hashKeys}. */
    public static KeyTable ofGroups(List<Type> types, Workspace workspace) {
        return new KeyTable(types, workspace, true);
    }

    public int size() {
        return size;
    }

    /** Returns one column of the keys, by number. */
    public Vector key(int index) {
        return keys[index];
    }

    /** Writes the number of each row's key to {@code ids}, adding those that are new. */
    public void insert(Vector[] rows, int count, int[] ids) {
        prepare(count);
        Hashes.ofRows(rows, count, hashes);
        insertHashed(rows, count, ids);
    }

    /** As the other {@code insert}, for rows whose {@link Hashes#ofRows} the caller has. */
    public void insert(Vector[] rows, long[] rowHashes, int count, int[] ids) {
        prepare(count);
        System.arraycopy(rowHashes, 0, hashes, 0, count);
        insertHashed(rows, count, ids);
    }

    private void prepare(int count) {
        if (hashes.length < count) {
            hashes = new long[Math.max(count, 2 * hashes.length)];
            fresh = new int[hashes.length];
        }
        makeRoom(size + (long) count);
        slotAppended();
    }

    private void insertHashed(Vector[] rows, int count, int[] ids) {
        freshCount = 0;
        for (int from = 0; from < count; from += Long.SIZE) {
            claimSlots(from, findInFirstSlots(slots, hashes, from, Math.min(count, from + Long.SIZE), ids), ids);
        }
        storeHashed(rows, freshRows());
        if (freshCount < count && !othersMatch(rows, count, ids)) {
            insertCollided(rows, count, ids);
        }
        slotted = size;
    }

    /** Returns the rows whose keys the last insert added, in the order of their numbers. */
    SelectionVector freshRows() {
        return SelectionVector.borrow(fresh, freshCount);
    }

    /** As {@link #allMatch}, but spares the rows that were just stored a comparison with themselves. */
    private boolean othersMatch(Vector[] rows, int count, int[] ids) {
        for (int i = 0; keptHashes != null && i < freshCount; i++) {
            ids[fresh[i]] = ABSENT;
        }
        boolean match = allMatch(rows, count, ids);
        for (int i = 0; keptHashes != null && i < freshCount; i++) {
            ids[fresh[i]] = size - freshCount + i;
        }
        return match;
    }

    /** Writes the hashes of some keys to {@code out}, with the help of one scratch vector for each column. */
    public void hashKeys(int from, int count, Vector[] columnScratch, long[] out) {
        if (keptHashes != null && keptHashes.count() >= from + count) {
            System.arraycopy(keptHashes.words(), from, out, 0, count);
            return;
        }
        Vector[] values = new Vector[keys.length];
        Arrays.setAll(values, i -> keys[i].read(SelectionVector.range(from, count), columnScratch[i]));
        Hashes.ofRows(values, count, out);
    }

    /** Returns the length of all the strings that are not codes. */
    public long textBytes() {
        long bytes = 0;
        for (Vector key : keys) {
            bytes += size > 0 && key.type().kind().isBytes() && key.dictionary() == null ? key.ends()[size - 1] : 0;
        }
        return bytes;
    }

    /** Adds keys that the caller knows to be new and distinct. They are hashed only if an insert comes later. */
    public void append(Vector[] rows, SelectionVector which) {
        store(rows, which);
        size += which.count();
    }

    private void slotAppended() {
        while (slotted < size) {
            int count = Math.min(hashes.length, size - slotted);
            hashKeys(slotted, count, Vector.array(keys.length), hashes);
            for (int i = 0; i < count; i++) {
                place(slots, entry((int) hashes[i], slotted++));
            }
        }
    }

    private static void place(long[] table, long entry) {
        int mask = table.length - 1;
        int slot = (int) (entry >>> 32) & mask;
        while (table[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        table[slot] = entry;
    }

    private void insertCollided(Vector[] rows, int count, int[] ids) {
        for (int row = 0; row < count; row++) {
            if (!matches(rows, row, ids[row])) {
                int slot = probe(rows, row, (int) hashes[row]);
                if (slots[slot] == 0) {
                    slots[slot] = entry((int) hashes[row], size++);
                    fresh[freshCount++] = row;
                    storeHashed(rows, SelectionVector.range(row, 1));
                }
                ids[row] = id(slots[slot]);
            }
        }
    }

    /**
     * Loads each row's first slot in a loop without branches, so that the cache misses of a large table overlap. The
     * values go to {@code unused} only to keep the JIT from dropping the loads.
     */
    private static void touchSlots(long[] table, long[] rowHashes, int count, int[] unused) {
        int mask = table.length - 1;
        for (int row = 0; mask >= CACHED_SLOTS && row < count; row++) {
            unused[row] = (int) table[(int) rowHashes[row] & mask];
        }
    }

    /**
     * Numbers up to 64 rows by their first slots, and returns a bit for each whose slot is empty or has another hash.
     * Without a branch on the data, the cache misses overlap.
     */
    private static long findInFirstSlots(long[] table, long[] rowHashes, int from, int to, int[] ids) {
        int mask = table.length - 1;
        long missed = 0;
        for (int row = from; row < to; row++) {
            int hash = (int) rowHashes[row];
            long entry = table[hash & mask];
            int difference = (int) (entry >>> 32) ^ hash;
            int id = id(entry);
            ids[row] = id;
            missed |= (long) ((difference | -difference | id) >>> 31) << row;
        }
        return missed;
    }

    /** Finds or fills a slot for each row that has a bit, counted from {@code from}. */
    private void claimSlots(int from, long rows, int[] ids) {
        long[] table = slots;
        for (long rest = rows; rest != 0; rest &= rest - 1) {
            int row = from + Long.numberOfTrailingZeros(rest);
            int hash = (int) hashes[row];
            int slot = firstCandidate(table, hash, hash);
            if (table[slot] == 0) {
                table[slot] = entry(hash, size++);
                fresh[freshCount++] = row;
            }
            ids[row] = id(table[slot]);
        }
    }

    private void storeHashed(Vector[] rows, SelectionVector which) {
        if (keptHashes != null && keptHashes.count() == keys[0].count()) {
            Gather.longs(hashes, which, scratch.resetWords(Type.BIGINT, which.count()));
            keptHashes.append(scratch);
        }
        store(rows, which);
    }

    private void store(Vector[] rows, SelectionVector which) {
        for (int i = 0; i < keys.length && which.count() > 0; i++) {
            keys[i].append(rows[i].read(which, scratch));
        }
    }

    /** Finishes everything that reading would do lazily, so that threads can share the table. */
    public void freeze() {
        for (Vector key : keys) {
            key.starts();
        }
    }

    /** Writes the number of each row's key, or {@link #ABSENT}, to {@code ids}. The hashes are the caller's scratch. */
    public void find(Vector[] rows, int count, long[] rowHashes, int[] ids) {
        Hashes.ofRows(rows, count, rowHashes);
        long[] table = slots;
        touchSlots(table, rowHashes, count, ids);
        for (int row = 0; row < count; row++) {
            ids[row] = id(table[firstCandidate(table, (int) rowHashes[row], (int) rowHashes[row])]);
        }
        if (allMatch(rows, count, ids)) {
            return;
        }
        for (int row = 0; row < count; row++) {
            if (ids[row] != ABSENT && !matches(rows, row, ids[row])) {
                ids[row] = id(table[probe(rows, row, (int) rowHashes[row])]);
            }
        }
    }

    /** Returns the first slot from {@code start} on that is empty or has this hash. */
    private static int firstCandidate(long[] table, int hash, int start) {
        int mask = table.length - 1;
        int slot = start & mask;
        while ((int) (table[slot] >>> 32) != hash && table[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    /** Returns the slot of this row's key, or the empty one where it belongs. */
    private int probe(Vector[] rows, int row, int hash) {
        int slot = firstCandidate(slots, hash, hash);
        while (slots[slot] != 0 && !matches(rows, row, id(slots[slot]))) {
            slot = firstCandidate(slots, hash, slot + 1);
        }
        return slot;
    }

    private boolean matches(Vector[] rows, int row, int id) {
        for (int i = 0; i < keys.length; i++) {
            if (!Equality.equal(rows[i], row, keys[i], id)) {
                return false;
            }
        }
        return true;
    }

    private boolean allMatch(Vector[] rows, int count, int[] ids) {
        for (int i = 0; i < keys.length && size > 0; i++) {
            if (!Equality.allEqual(rows[i], count, keys[i], ids)) {
                return false;
            }
        }
        return true;
    }

    private static long entry(int hash, int id) {
        return (long) hash << 32 | (id + 1);
    }

    private static int id(long entry) {
        return (int) entry - 1;
    }

    /** Grows the table, so that it stays at most half full with this many keys. */
    public void makeRoom(long keyCount) {
        if (2 * keyCount <= slots.length) {
            return;
        }
        if (2 * keyCount > MAX_SLOTS) {
            throw new TufaException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "a hash table is too large; lower memory_limit so that it spills");
        }
        // A table that fits the processor's cache grows fourfold, which saves most of the rehashing.
        long length = Math.max(LongMath.ceilingPowerOfTwo(2 * keyCount), Math.min(4L * slots.length, 1 << 17));
        long[] table = workspace.longs((int) length);
        // Whether a slot is empty cannot be predicted, so the entries are first packed together without a branch.
        int entries = 0;
        for (long entry : slots) {
            slots[entries] = entry;
            entries += (int) ((entry | -entry) >>> 63);
        }
        for (int i = 0; i < entries; i++) {
            place(table, slots[i]);
        }
        slots = table;
    }

    /** Forgets all keys, keeping the arrays. */
    public void clear() {
        if (slotted > 0) {
            Arrays.fill(slots, 0);
        }
        size = 0;
        slotted = 0;
        if (keptHashes != null) {
            keptHashes.clear(Type.BIGINT);
        }
        for (Vector key : keys) {
            key.clear(key.type());
        }
    }

    public long memorySize() {
        long bytes = HeapSizes.ofArray(8L * slots.length) + (keptHashes == null ? 0 : keptHashes.memorySize());
        for (Vector key : keys) {
            bytes += key.memorySize();
        }
        return bytes;
    }
}
