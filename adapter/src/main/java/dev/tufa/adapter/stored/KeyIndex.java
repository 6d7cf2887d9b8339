package dev.tufa.adapter.stored;

import dev.tufa.exec.memory.Cache;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that may have a key, for a line of versions of one table and one writer at a time. It is either
 * absent, taking no memory, or has an entry for every row from some id on. While no writer has it pinned, it may
 * be dropped to make room.
 *
 * <p>The committed versions share one index, of all their rows. Open transactions hand out the same ids as each other,
 * so each has a fork, which holds its own rows and leaves the older ones to the shared index. That serves only as long
 * as it has not lost a row which the transaction still sees; then the fork takes in all rows.
 */
final class KeyIndex extends Cache.Entry {
    /**
     * A filled table of slots.
     *
     * @param firstId the id from which on it has every row
     * @param removedRows how many rows had left the table when it was filled, and so are missing
     */
    private record Contents(KeySlots slots, long firstId, long removedRows) {}

    private final MemoryPool memory;
    private final Reservation reservation;
    private final Owner owner = new Owner();
    private volatile @Nullable Contents contents;
    /** Entries of this many removed rows may be missing by now. */
    private long forgottenRows;

    private @Nullable KeyIndex shared;
    private long firstOwnId;
    private long removedAtFork;
    private boolean hasNewKeys;

    KeyIndex(Key key, MemoryPool memory) {
        super(new Cache(memory, Cache.Policy.LAST_RESORT));
        this.memory = memory;
        this.reservation = memory.reserve("the index of key \"" + key.name() + "\"");
        owner.onRelease(this::drop);
        owner.onRelease(this::retire);
    }

    MemoryPool memory() {
        return memory;
    }

    Owner owner() {
        return owner;
    }

    /** Makes this new index a fork of the one that a committed version has. */
    void forkFrom(KeyIndex committed, StoredTable version) {
        shared = committed;
        firstOwnId = version.nextId();
        removedAtFork = removedRows(version);
    }

    /** Returns the id of the first row that is not left to the shared index. */
    long firstOwnId() {
        return firstOwnId;
    }

    /** Returns the shared index's slots, if they have the rows before {@link #firstOwnId}, or else null. */
    @Nullable
    KeySlots sharedSlots() {
        Contents committed = shared == null ? null : shared.contents;
        return committed != null && committed.removedRows() <= removedAtFork ? committed.slots() : null;
    }

    /** Records that a write may have brought in a key that no row had before. */
    void noteNewKeys() {
        hasNewKeys = true;
    }

    boolean hasNewKeys() {
        return hasNewKeys;
    }

    /** Ends a fork's tie to the shared index, which it returns. The fork may take its place. */
    @Nullable
    KeyIndex detach() {
        KeyIndex committed = shared;
        shared = null;
        if (!hasRowsFrom(0)) {
            drop();
        }
        return committed;
    }

    boolean exists() {
        return contents != null;
    }

    boolean hasRowsFrom(long id) {
        Contents filled = contents;
        return filled != null && filled.firstId() <= id;
    }

    /** Returns the slots, if they have the rows from an id on and room for some more, or else null. */
    @Nullable
    KeySlots slotsFor(StoredTable version, long firstId, long moreRows) {
        forgottenRows = removedRows(version);
        Contents filled = contents;
        return filled != null && filled.firstId() <= firstId && filled.slots().room() >= moreRows
                ? filled.slots()
                : null;
    }

    /**
     * Starts afresh with room for {@code rows} entries. {@code fill} adds those of a version from an id on. Returns null,
     * and stays absent, if that would take over half of the budget or more than is to be had.
     */
    @Nullable
    KeySlots rebuild(StoredTable version, long firstId, long rows, Consumer<KeySlots> fill) {
        drop();
        long bytes = KeySlots.bytesFor(rows);
        if (bytes > memory.limitBytes() / 2 || !reservation.tryResize(bytes)) {
            return null;
        }
        try {
            KeySlots slots = new KeySlots(rows);
            fill.accept(slots);
            contents = new Contents(slots, firstId, removedRows(version));
            return slots;
        } finally {
            if (!exists()) {
                drop();
            }
        }
    }

    void drop() {
        contents = null;
        reservation.close();
    }

    @Override
    protected long residentBytes() {
        return reservation.bytes();
    }

    @Override
    protected boolean isUnsaved() {
        return false;
    }

    @Override
    protected void evict() {
        drop();
    }

    /** Drops the index if a rollback to a savepoint has brought back rows that it may have forgotten. */
    void dropIfAheadOf(StoredTable version) {
        if (forgottenRows > removedRows(version)) {
            drop();
            forgottenRows = 0;
        }
    }

    /** Gives the memory back if the table has shrunk to a small part of what the index was made for. */
    void dropIfOversized(long rows) {
        if (reservation.bytes() > 4 * KeySlots.bytesFor(rows)) {
            drop();
        }
    }

    /** Never falls from one version to the next, so it tells whether any row was deleted between two. */
    private static long removedRows(StoredTable version) {
        return version.nextId() - version.rowCount();
    }
}
