package dev.tufa.adapter.stored;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.frame.ColumnBlock;
import dev.tufa.exec.memory.Cache;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a segment: a summary that is always in memory, and values that are in memory, at a place in a file, or
 * both. They are loaded when they are pinned, and the cache may evict them whenever they are not. Thread-safe.
 */
final class Chunk extends Cache.Entry {
    /** About what a chunk and its place take on the heap while its values are not there. */
    static final int OVERHEAD_BYTES = 384;

    static final String LOADING = "reading a table";

    private final Type type;
    private final Summary summary;
    private final SharedDictionary dictionary;
    private final Storage storage;
    private final Owner owner = new Owner();
    private @Nullable LoadedValues values;
    private @Nullable Place place;

    /** Goes with the values when they are evicted. */
    private volatile @Nullable KeySieve sieve;

    /** Counted without the lock, since a lost count only puts the sieve off. */
    private int lookups;

    /** Makes a chunk whose values are at a place, taking over its hold. The caller holds the chunk's owner. */
    Chunk(Type type, Summary summary, SharedDictionary dictionary, Storage storage, @Nullable Place place) {
        super(storage.cache());
        // A column that has become NOT NULL may still have NULLs in its deleted rows.
        this.type = type.withNullable(true);
        this.summary = summary;
        this.dictionary = dictionary;
        this.storage = storage;
        this.place = place;
        owner.onRelease(this::discard);
    }

    /**
     * Copies {@code source} through the backend. The caller holds the new chunk's owner, and {@code user} pins it.
     *
     * @param lexicon what the values are codes of, or {@link Lexicon#EMPTY}
     */
    static Chunk of(
            Vector source, Lexicon lexicon, SharedDictionary dictionary, Storage storage, String consumer, Owner user) {
        Summary summary = Summary.of(source);
        LoadedValues values = new LoadedValues(source, lexicon, dictionary, storage, consumer);
        Chunk chunk = new Chunk(source.type(), summary, dictionary, storage, null);
        chunk.values = values;
        chunk.pinFor(user);
        return chunk;
    }

    Summary summary() {
        return summary;
    }

    /** Returns the owner of the chunk as a whole, which keeps its place but not its values in memory. */
    Owner owner() {
        return owner;
    }

    /** Returns the values, which can be read until {@code user} is released. Loading them may use {@code scratch}. */
    Column column(Owner user, Vector scratch) {
        pinFor(user);
        lock.lock();
        try {
            if (values == null) {
                values = load(requireNonNull(place), scratch);
            }
            return values.withLatestDictionary();
        } finally {
            lock.unlock();
        }
    }

    /** Returns false only if no row has this exact word. It is for a key, which is likely to be looked up often. */
    boolean mayHoldKey(long key) {
        if (sieve == null && ++lookups > KeySieve.LOOKUPS_TO_REPAY) {
            lookups = 0;
            makeSieve();
        }
        KeySieve known = sieve;
        return known == null || known.mayHold(key);
    }

    private void makeSieve() {
        if (!summary.bounded() || summary.sorted() || summary.rows() < KeySieve.MIN_ROWS) {
            return;
        }
        Vector scratch = new Vector();
        try (Owner user = new Owner()) {
            Vector keys = column(user, scratch).read(SelectionVector.all((int) summary.rows()), scratch);
            lock.lock();
            try {
                sieve = sieve != null ? sieve : KeySieve.of(keys, storage.heapMemory());
            } finally {
                lock.unlock();
            }
        }
    }

    private void pinFor(Owner user) {
        user.onRelease(owner.pin()::close);
        pin();
        user.onRelease(this::unpin);
    }

    private LoadedValues load(Place source, Vector scratch) {
        try (Reservation buffers = storage.heapMemory().reserve(LOADING)) {
            buffers.resize(source.extent().length() + summary.expandedBytes());
            Vector decoded = ColumnBlock.read(source.read(), type, (int) summary.rows(), scratch);
            return new LoadedValues(decoded, dictionary.recode(decoded), dictionary, storage, LOADING);
        }
    }

    /** Returns the chunk's place in a durable database's files, if it has one yet. */
    @Nullable
    Place durablePlace() {
        lock.lock();
        try {
            return place == null || place.files() instanceof Overflow ? null : place;
        } finally {
            lock.unlock();
        }
    }

    /** Returns the values as a block. */
    byte[] toBlock() {
        lock.lock();
        try {
            return place != null ? place.read() : requireNonNull(values).toBlock();
        } finally {
            lock.unlock();
        }
    }

    /** Takes over the hold of a place that the chunk's block has been written to. */
    void moveTo(Place newPlace) {
        lock.lock();
        try {
            leavePlace();
            place = newPlace;
        } finally {
            lock.unlock();
        }
    }

    private void leavePlace() {
        if (place != null) {
            place.close();
            place = null;
        }
    }

    @Override
    protected long residentBytes() {
        return values == null ? 0 : Math.max(1, values.bytes());
    }

    @Override
    protected boolean isUnsaved() {
        return place == null;
    }

    @Override
    protected void evict() {
        if (place == null) {
            place = Place.write(storage.overflow(), List.of(toBlock())).get(0);
        }
        dropValues();
    }

    private void dropValues() {
        if (values != null) {
            values.close();
            values = null;
        }
        KeySieve dropped = sieve;
        if (dropped != null) {
            dropped.close();
        }
        sieve = null;
        lookups = 0;
    }

    private void discard() {
        retire();
        lock.lock();
        try {
            dropValues();
            leavePlace();
        } finally {
            lock.unlock();
        }
    }
}
