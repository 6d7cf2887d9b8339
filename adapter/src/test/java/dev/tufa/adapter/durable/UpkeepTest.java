package dev.tufa.adapter.durable;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.catalog.Transaction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What commits and opening cost, and how space comes back. */
class UpkeepTest {
    private static final Limits NO_CHECKPOINTS = new Limits(200, 800, 1000, Long.MAX_VALUE, false);

    private final SimulatedDisk disk = new SimulatedDisk();
    private final Locks locks = new SimulatedLocks();

    private Tables open(boolean writing) {
        return new Tables(disk, locks, writing, Tables.SMALL);
    }

    private long dataBytes() {
        return disk.list().stream()
                .filter(name -> name.startsWith("data"))
                .mapToLong(disk::size)
                .sum();
    }

    @Test
    void aSmallCommitCostsOneSyncAndFewBytesHoweverLargeTheTable() {
        try (Tables tables = new Tables(disk, locks, true, NO_CHECKPOINTS)) {
            Tables.create(tables.catalog, "t", Tables.range(0, 1000 * Tables.SEGMENT_ROWS));
            Tables.insert(tables.catalog, "t", List.of(-2L));
            long logBytes = disk.size("log-1.tufa");
            List<String> operations = new ArrayList<>();
            disk.watcher = (operation, name) -> operations.add(operation + " " + name);
            disk.bytesWritten = 0;
            Tables.change(tables.catalog, "t", number -> number == 5000, List.of(-1L));
            assertThat(operations).containsExactly("WRITE log-1.tufa", "SYNC log-1.tufa", "WRITE log-1.tufa");
            assertThat(disk.bytesWritten).isLessThan(250);
            assertThat(disk.size("log-1.tufa")).as("the log has grown ahead").isEqualTo(logBytes);
        }
    }

    @Test
    void openingReadsNoDataAndKeepsOnlyTheLogOpen() {
        try (Tables tables = open(true)) {
            Tables.create(tables.catalog, "t", Tables.range(0, 2000));
            tables.checkpoint();
        }
        disk.bytesRead = 0;
        try (Tables tables = open(true)) {
            assertThat(disk.bytesRead).isLessThan(disk.size(Manifest.NAME) + 500);
            assertThat(tables.contents()).isEqualTo(Map.of("t", Tables.range(0, 2000)));
            assertThat(disk.openFiles).isOne();
        }
    }

    @Test
    void steadyChangesKeepTheFolderSmallWithoutBeingAsked() {
        try (Tables tables = open(true)) {
            Tables.create(tables.catalog, "t", Tables.range(0, 300));
            long loaded = disk.totalBytes();
            for (long round = 0; round < 300; round++) {
                long first = 10 * round;
                Tables.change(tables.catalog, "t", n -> n < first + 10, Tables.range(first + 300, first + 310));
                assertThat(disk.totalBytes()).isLessThan(4 * loaded);
            }
            assertThat(tables.contents()).isEqualTo(Map.of("t", Tables.range(3000, 3300)));
        }
    }

    @Test
    void aCheckpointGivesBackTheSpaceOfScatteredDeletions() {
        try (Tables tables = open(true)) {
            Tables.create(tables.catalog, "t", Tables.range(0, 2000));
            long loaded = dataBytes();
            Tables.change(tables.catalog, "t", number -> number % 5 < 2, List.of());
            tables.checkpoint();
            assertThat(dataBytes()).isLessThan(loaded * 3 / 4);
        }
    }

    @Test
    void aDroppedColumnOrTableGivesItsSpaceBackUnasked() {
        try (Tables tables = new Tables(disk, locks, true, new Limits(200, 800, 1000, 100, false))) {
            Tables.create(tables.catalog, "t", Tables.range(0, 2000));
            long loaded = dataBytes();
            tables.catalog.change(draft -> {
                TableDefinition table = (TableDefinition) requireNonNull(draft.find(QualifiedName.inPublic("t")));
                draft.tables().dropColumn(table, table.withoutColumn(1), 1, view -> false, false);
            });
            assertThat(dataBytes()).isLessThan(loaded / 3);
        }
        try (Tables tables = open(true)) {
            Tables.create(tables.catalog, "t", Tables.range(0, 2000));
            Tables.drop(tables.catalog, "t");
            assertThat(dataBytes()).isZero();
        }
    }

    @Test
    void aLoadThatIsRolledBackOrKilledLeavesNoFile() {
        SimulatedDisk killed;
        try (Tables tables = open(true)) {
            try (Transaction transaction = tables.begin()) {
                Tables.create(transaction.catalog(), "t", Tables.range(0, 500));
                killed = disk.afterKill();
            }
            assertThat(disk.list()).containsExactly("log-1.tufa", Manifest.NAME);
        }
        assertThat(killed.list()).hasSizeGreaterThan(5);
        Tables.writing(killed).close();
        assertThat(killed.list()).containsExactly("log-1.tufa", Manifest.NAME);
    }

    @Test
    void aCheckpointOnANearlyFullDiskFreesSpaceWithoutCopying() {
        try (Tables tables = new Tables(disk, locks, true, NO_CHECKPOINTS)) {
            Tables.create(tables.catalog, "kept", Tables.range(0, 16));
            Tables.create(tables.catalog, "dropped", Tables.range(0, 500));
            Tables.drop(tables.catalog, "dropped");
            disk.freeBytes = 10_000;
            tables.checkpoint();
            assertThat(disk.list()).containsExactly("data-1-1.tufa", "log-2.tufa", Manifest.NAME);
        }
    }

    @Test
    void aReaderHoldsSpaceOnlyWhileItHasASnapshot() {
        try (Tables writer = open(true);
                Tables reader = open(false)) {
            Tables.create(writer.catalog, "t", Tables.range(0, 500));
            try (Snapshot snapshot = reader.catalog.snapshot()) {
                Tables.drop(writer.catalog, "t");
                writer.checkpoint();
                writer.durable.stopWriting();
                writer.durable.startWriting();
                assertThat(Tables.contents(snapshot)).isEqualTo(Map.of("t", Tables.range(0, 500)));
            }
            Tables.create(writer.catalog, "empty", List.of());
            assertThat(dataBytes()).isZero();
            assertThat(reader.contents()).containsOnlyKeys("empty");
        }
    }

    @Test
    void aSnapshotOutlastsItsProcessAsTheWriter() {
        open(true).close();
        try (Tables first = open(false)) {
            first.durable.startWriting();
            Tables.create(first.catalog, "t", Tables.range(0, 20));
            first.durable.stopWriting();
            try (Snapshot snapshot = first.catalog.snapshot()) {
                // This moves the snapshot's chunks to a file that its own lease does not cover.
                first.durable.startWriting();
                first.checkpoint();
                first.checkpoint();
                first.durable.stopWriting();
                try (Tables second = open(true)) {
                    Tables.drop(second.catalog, "t");
                    second.checkpoint();
                }
                assertThat(Tables.contents(snapshot)).isEqualTo(Map.of("t", Tables.range(0, 20)));
            }
            assertThatThrownBy(() -> Tables.create(first.catalog, "u", List.of()))
                    .hasMessageContaining("read-only");
            assertThat(first.contents()).isEmpty();
        }
    }

    @Test
    void aReaderFollowsAFolderThatIsLoadedAfresh() throws IOException {
        try (Tables writer = open(true)) {
            Tables.create(writer.catalog, "t", Tables.range(0, 50));
        }
        try (Tables reader = open(false)) {
            assertThat(reader.contents()).isEqualTo(Map.of("t", Tables.range(0, 50)));
            for (String name : disk.list()) {
                disk.delete(name);
            }
            try (Tables writer = open(true)) {
                Tables.create(writer.catalog, "t", Tables.range(50, 100));
            }
            assertThat(reader.contents()).isEqualTo(Map.of("t", Tables.range(50, 100)));
        }
    }
}
