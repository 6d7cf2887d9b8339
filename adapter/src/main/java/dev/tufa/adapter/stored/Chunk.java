package dev.tufa.adapter.stored;

import com.google.common.collect.Sets;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.memory.Reservation;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One column of a segment.
 *
 * @param sketch null for a chunk so short that a sketch would outweigh it
 * @param owner holds the column's buffers and their reserved bytes
 */
record Chunk(Column column, Summary summary, @Nullable DistinctSketch sketch, Owner owner) {
    /**
     * Copies {@code values} through the backend. The caller holds the new chunk's owner.
     *
     * @param lexicon what the values are codes of, or {@link Lexicon#EMPTY}
     */
    static Chunk of(Vector values, Lexicon lexicon, @Nullable DistinctSketch sketch, Storage storage, String consumer) {
        Owner owner = new Owner();
        try (owner) {
            Reservation reservation = storage.memory().reserve(consumer);
            owner.onRelease(reservation::close);
            Set<Object> counted = Sets.newIdentityHashSet();
            if (lexicon.dictionary() != null) {
                lexicon.countUntilReleased(owner, storage.heapMemory(), consumer);
                counted.add(lexicon.dictionary());
            }
            Column column = storage.backend().copy(values.type(), values, owner);
            reservation.resize(column.memorySize(counted) + (sketch == null ? 0 : DistinctSketch.REGISTERS));
            return new Chunk(column, Summary.of(values), sketch, owner.pin());
        }
    }

    Vector readAll(Vector scratch) {
        return column.read(SelectionVector.all(column.count()), scratch);
    }

    void addTo(DistinctSketch total) {
        if (sketch != null) {
            total.merge(sketch);
        } else {
            total.add(readAll(new Vector()), new long[column.count()]);
        }
    }
}
