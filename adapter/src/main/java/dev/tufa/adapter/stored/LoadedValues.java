package dev.tufa.adapter.stored;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.frame.ColumnBlock;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import java.util.Set;

/** A chunk's values while they are in memory, with their buffers and their share of the budget. */
final class LoadedValues implements AutoCloseable {
    private final Owner owner = new Owner();
    private final SharedDictionary dictionary;
    private final MemoryPool heapMemory;
    private final String consumer;
    private final long bytes;
    private Column column;
    private Lexicon lexicon;

    /**
     * Copies {@code source} through the backend.
     *
     * @param lexicon what the values are codes of, or {@link Lexicon#EMPTY}
     */
    LoadedValues(Vector source, Lexicon lexicon, SharedDictionary dictionary, Storage storage, String consumer) {
        this.dictionary = dictionary;
        this.heapMemory = storage.heapMemory();
        this.consumer = consumer;
        this.lexicon = lexicon;
        try (owner) {
            Reservation reservation = storage.memory().reserve(consumer);
            owner.onRelease(reservation::close);
            Set<Object> counted = Sets.newIdentityHashSet();
            if (lexicon.dictionary() != null) {
                dictionary.keepUntilReleased(owner);
                lexicon.addUser(heapMemory, consumer);
                owner.onRelease(() -> this.lexicon.dropUser());
                counted.add(lexicon.dictionary());
            }
            this.column = storage.backend().copy(source.type(), source, owner);
            // The objects around the values take about as much as the chunk itself.
            this.bytes = column.memorySize(counted) + Math.min(Chunk.OVERHEAD_BYTES, source.count());
            reservation.resize(bytes);
            owner.pin();
        }
    }

    long bytes() {
        return bytes;
    }

    /** Returns the column. If its dictionary has grown since, it takes the longer one, so that chunks agree on one. */
    Column withLatestDictionary() {
        Lexicon latest = dictionary.latestOf(lexicon);
        // A backend is free to store codes in another form.
        if (latest != lexicon && column instanceof NarrowColumn coded && coded.dictionary() == lexicon.dictionary()) {
            Column relabelled = coded.withDictionary(requireNonNull(latest.dictionary()));
            if (relabelled != column) {
                latest.addUser(heapMemory, consumer);
                lexicon.dropUser();
                lexicon = latest;
                column = relabelled;
            }
        }
        return column;
    }

    byte[] toBlock() {
        return ColumnBlock.write(column.readAll(new Vector()));
    }

    @Override
    public void close() {
        owner.close();
    }
}
