package dev.tufa.adapter;

import static dev.tufa.adapter.Database.assertFails;
import static dev.tufa.adapter.Database.row;
import static dev.tufa.adapter.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.stored.Key;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DeletionTest {
    private static final int SEGMENT_ROWS = 4096;
    private static final int ROWS = 8 * SEGMENT_ROWS;

    private final Database db = new Database("heap", SEGMENT_ROWS);
    private final TableDefinition table = db.create(List.of(0), Type.BIGINT, Type.BIGINT);

    @AfterEach
    void checkForLeaks() {
        db.close();
    }

    /** The first rows of a table have the ids 0, 1 and so on. */
    private void load(IntUnaryOperator key) {
        db.insert(table, rows(0, ROWS, i -> row((long) key.applyAsInt(i), Hashes.mix(i))));
    }

    private Insertion deleting(IntPredicate doomed) {
        Vector ids = new Vector(Type.BIGINT);
        IntStream.range(0, ROWS).filter(doomed).forEach(ids::appendWord);
        try (Snapshot snapshot = db.catalog.snapshot()) {
            Insertion write = db.catalog.modify(table, snapshot, List.of(Key.Rule.ENFORCE));
            assertThat(write.delete(ids, new int[ids.count()])).isEqualTo(ids.count());
            return write;
        }
    }

    @Test
    void deletedRowsGiveBackTheirMemoryAndThatOfTheIndex() {
        load(i -> -i);
        long full = db.memory.reservedBytes();
        assertThat(deleting(i -> i % 16 != 0).commit()).isEqualTo(ROWS / 16 - ROWS);
        assertThat(db.memory.reservedBytes()).isLessThan(full / 10);
        assertFails(SqlState.UNIQUE_VIOLATION, () -> db.insert(table, List.of(row(-16L, 0L))), "(-16)");
        deleting(i -> i % 16 == 0).commit();
        assertThat(db.memory.reservedBytes()).isLessThan(1000);
    }

    @Test
    void onlyDeletesOfTheSameRowConflictEvenAcrossACompaction() {
        load(i -> i);
        try (Insertion same = deleting(i -> i == 1 || i == 8);
                Insertion other = deleting(i -> i == 4)) {
            deleting(i -> i % 4 != 0).commit();
            assertFails(SqlState.SERIALIZATION_FAILURE, same::commit, "Things");
            assertThat(other.commit()).isEqualTo(-1);
        }
        assertThat(db.scan(table).subList(0, 3))
                .extracting(cells -> cells.get(0))
                .containsExactly(0L, 8L, 12L);
    }

    @Test
    void aSnapshotKeepsItsRowsAndOtherSegmentsStayWholeRanges() {
        load(i -> i);
        try (Snapshot before = db.catalog.snapshot()) {
            deleting(i -> i == 5).commit();
            assertThat(db.scan(before, Database.refOf(table))).hasSize(ROWS);
        }
        try (Snapshot after = db.catalog.snapshot();
                BatchReader second =
                        after.table(table.name()).splits(List.of(0)).get(1).open(db.backend)) {
            assertThat(after.table(table.name()).isSorted(0)).isTrue();
            assertThat(second.next().selection().isAll(SEGMENT_ROWS)).isTrue();
        }
    }

    @Test
    void cancellationStopsTheWorkOfACommitAndChangesNothing() {
        Cancellation cancelled = new Cancellation();
        cancelled.cancel();
        assertFails(
                SqlState.QUERY_CANCELED,
                () -> Checkpoint.within(cancelled, () -> {
                    load(i -> -i);
                    return true;
                }),
                "cancelled");
        load(i -> -i);
        assertFails(
                SqlState.QUERY_CANCELED, () -> Checkpoint.within(cancelled, deleting(i -> true)::commit), "cancelled");
        assertThat(deleting(i -> true).commit()).isEqualTo(-ROWS);
    }
}
