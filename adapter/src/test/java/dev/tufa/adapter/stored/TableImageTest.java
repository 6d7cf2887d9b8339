package dev.tufa.adapter.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.backend.ArrowBackend;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.disk.TempSpace;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Sink;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Sends each version of a table through an image to a replica, as a log and a reading process do. */
class TableImageTest {
    private static final Schema SCHEMA =
            Schema.of(new Field("id", Type.BIGINT), new Field("kind", Type.VARCHAR), new Field("note", Type.VARCHAR));
    private static final List<Key> KEYS = List.of(new Key("key", Key.Origin.PRIMARY_KEY, List.of(0)));
    private static final int INLINE_BYTES = 1000;

    private final MemoryFiles files = new MemoryFiles();
    private final MemoryPool memory = MemoryPool.withLimit(64 << 20);
    private final Backend backend = new ArrowBackend();
    private final Storage storage = new Storage(
                    backend, memory, new Tuning(100, 100, false, false, false, false), new TempSpace(Path.of("unused")))
            .durable(files);
    private StoredTable table = StoredTable.empty(SCHEMA, KEYS, 0, storage);
    private StoredTable replica = StoredTable.empty(SCHEMA, KEYS, 0, storage);

    /** Keeps each block as a file of its own. */
    private static final class MemoryFiles implements ChunkFiles {
        final List<byte[]> blocks = new ArrayList<>();
        int holds;
        int reads;

        @Override
        public List<Extent> write(List<byte[]> written) {
            List<Extent> extents = new ArrayList<>();
            for (byte[] block : written) {
                extents.add(new Extent(blocks.size(), 0, block.length));
                blocks.add(block);
                holds++;
            }
            return extents;
        }

        @Override
        public byte[] read(Extent extent) {
            reads++;
            return blocks.get((int) extent.file());
        }

        @Override
        public void hold(Extent extent) {
            holds++;
        }

        @Override
        public void release(Extent extent) {
            holds--;
        }

        @Override
        public String nameOf(long file) {
            return "file " + file;
        }
    }

    @AfterEach
    void leavesNothing() {
        table.owner().close();
        replica.owner().close();
        assertThat(List.of(memory.reservedBytes(), backend.allocatedBytes(), (long) files.holds))
                .containsOnly(0L);
    }

    private static List<Object> row(long id) {
        return Arrays.asList(id, id % 11 == 0 ? null : "kind" + (id / 150 + id % 3), "note" + id);
    }

    /** Makes a change on both sides, and returns the length of its image. */
    private int change(LongStream deleted, LongStream added) {
        List<List<Object>> rows = added.mapToObj(TableImageTest::row).toList();
        try (Write write = new Write("t", table, List.of(Key.Rule.ENFORCE), false, storage);
                MaterializedBatch batch = MaterializedBatch.fromRows(SCHEMA, rows, backend)) {
            deleted.filter(table::contains).forEach(write::delete);
            Sink sink = write.newSink();
            sink.accept(batch);
            sink.finish();
            return publish(write.applyTo(table));
        }
    }

    private int publish(StoredTable next) {
        byte[] image = TableImage.between(table, next, storage, INLINE_BYTES).bytes();
        table.owner().close();
        table = next;
        rebuild(image, replica);
        return image.length;
    }

    private void rebuild(byte[] image, StoredTable before) {
        int reads = files.reads;
        StoredTable next = TableImage.rebuild(image, before, SCHEMA, KEYS, storage);
        assertThat(files.reads).as("reads while rebuilding").isEqualTo(reads);
        replica.owner().close();
        replica = next;
    }

    private void reopen(StoredTable lender) {
        rebuild(TableImage.between(null, table, storage, 0).bytes(), lender);
    }

    /** Returns the rows, each followed by its id, and notes the dictionaries of their second column. */
    private List<List<Object>> scan(StoredTable version, Set<Dictionary> dictionaries) {
        List<List<Object>> rows = new ArrayList<>();
        for (Split split : version.splits(List.of(0, 1, 2, 3))) {
            try (BatchReader reader = split.open(backend)) {
                for (MaterializedBatch batch = reader.next(); batch != null; batch = reader.next()) {
                    rows.addAll(batch.toRows());
                    dictionaries.add(batch.read(1, new Vector()).dictionary());
                }
            }
        }
        return rows;
    }

    private List<List<Object>> scan(StoredTable version) {
        return scan(version, new HashSet<>());
    }

    @Test
    void aReplicaFollowsRandomChanges() {
        SplittableRandom random = new SplittableRandom(11);
        for (int step = 0; step < 150; step++) {
            long end = table.nextId();
            long from = random.nextLong(end + 1);
            change(
                    LongStream.range(from, from + random.nextInt(200)).filter(id -> random.nextInt(5) > 0),
                    LongStream.range(end, end + random.nextInt(step % 5 == 0 ? 300 : 8)));
            if (step % 20 == 0) {
                publish(table.compacted("t", storage));
                table.moveChunks(file -> file % 2 == 0, storage);
                reopen(step % 40 == 0 ? null : replica);
            }
            List<List<Object>> rows = scan(replica);
            assertThat(rows).isEqualTo(scan(table));
            assertThat(rows.stream().allMatch(cells -> cells.subList(0, 3).equals(row((Long) cells.get(3)))))
                    .isTrue();
            assertThat(replica.nextId()).isEqualTo(table.nextId());
            for (int column = 0; column < SCHEMA.size(); column++) {
                assertThat(replica.statistics(column)).isEqualTo(table.statistics(column));
            }
        }
    }

    @Test
    void aSmallChangeToALargeTableHasASmallImage() {
        change(LongStream.empty(), LongStream.range(0, 50_000));
        assertThat(change(LongStream.of(777), LongStream.of(50_000))).isLessThan(300);
    }

    @Test
    void loadedChunksShareOneDictionaryAndOutliveAWholeImage() {
        change(LongStream.empty(), LongStream.range(0, 3000));
        reopen(null);
        scan(replica);
        int reads = files.reads;
        reopen(replica);
        Set<Dictionary> dictionaries = new HashSet<>();
        scan(replica, dictionaries);
        assertThat(dictionaries).doesNotContainNull().hasSize(1);
        assertThat(files.reads).isEqualTo(reads);
    }

    @Test
    void anAscendingKeyNeedsNoOldRowsAfterReopening() {
        change(LongStream.empty(), LongStream.range(0, 3000));
        reopen(null);
        table.owner().close();
        table = replica.pin();
        change(LongStream.empty(), LongStream.of(3000));
        assertThat(files.reads).isZero();
        assertThatThrownBy(() -> change(LongStream.empty(), LongStream.of(5))).hasMessageContaining("(id)=(5)");
    }

    @Test
    void damageNamesTheFile() {
        change(LongStream.empty(), LongStream.range(0, 300));
        files.blocks.get(4)[20] ^= 1;
        assertThatThrownBy(() -> scan(replica))
                .isInstanceOfSatisfying(
                        TufaException.class, e -> assertThat(e.state()).isEqualTo(SqlState.DATA_CORRUPTED))
                .hasMessageContaining("file 4");
    }
}
