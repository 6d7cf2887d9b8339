package dev.tufa.exec.backend.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.backend.contract.Samples.Sample;
import dev.tufa.exec.column.BatchBuilder;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchContractTest extends BackendContract {
    private static final Schema SCHEMA =
            Schema.of(new Field("id", Type.INTEGER.notNull()), new Field("name", Type.VARCHAR));
    private static final List<List<Object>> ROWS =
            List.of(List.of(0, "a"), Arrays.asList(1, null), List.of(2, "c"), List.of(3, "a"));

    private MaterializedBatch batch() {
        MaterializedBatch batch = MaterializedBatch.fromRows(SCHEMA, ROWS, backend);
        owner.onRelease(batch::close);
        return batch;
    }

    private static List<List<Object>> rows(int... indexes) {
        return Samples.pick(ROWS, SelectionVector.of(indexes));
    }

    @Test
    void rowsCountWithinTheSelection() {
        MaterializedBatch view = batch().withSelection(SelectionVector.of(3, 0, 1));
        assertThat(view.rowCount()).isEqualTo(3);
        assertThat(view.toRows()).isEqualTo(rows(3, 0, 1));
        assertThat(view.values(0)).containsExactly(3, 0, 1);
        assertThat(view.withoutSelection().toRows()).isEqualTo(ROWS);
        assertThat(view.gather(new int[] {2, 0, 0}, backend).intoRows()).isEqualTo(rows(1, 3, 3));
        assertThat(view.sliceRows(1, Integer.MAX_VALUE, backend).intoRows()).isEqualTo(rows(0, 1));
        assertThat(view.sliceRows(9, 1, backend).intoRows()).isEmpty();
        assertThatThrownBy(() -> view.row(3)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> view.gather(new int[] {3}, backend)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> view.withSelection(SelectionVector.of(4)))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void concatenatesBatchesOfAnyBackend() {
        try (MaterializedBatch foreign = MaterializedBatch.fromRows(SCHEMA, rows(2), new ListBackend());
                MaterializedBatch joined = MaterializedBatch.concat(
                        SCHEMA, List.of(batch().withSelection(SelectionVector.range(1, 1)), foreign), backend)) {
            assertThat(joined.toRows()).isEqualTo(rows(1, 2));
            assertThat(backend.owns(joined.column(1))).isTrue();
        }
    }

    @Test
    void aRefusedRowLeavesTheBuilderAsItWas() {
        BatchBuilder builder = MaterializedBatch.builder(SCHEMA, backend).appendRow(ROWS.get(0));
        assertThatThrownBy(() -> builder.appendRow(List.of(1, 2))).hasMessageContaining("row 1, column name");
        assertThatThrownBy(() -> builder.appendRow(List.of(1))).isInstanceOf(IllegalArgumentException.class);
        assertFails(SqlState.NOT_NULL_VIOLATION, () -> builder.appendRow(Arrays.asList(null, "a")));
        assertThat(builder.appendRow(ROWS.get(1)).build().intoRows()).isEqualTo(rows(0, 1));
        builder.clear();
        assertThat(builder.build().intoRows()).isEmpty();
    }

    @Test
    void checksTheColumnsThatItIsGiven() {
        Column names = column(Type.VARCHAR, "a", "b");
        MaterializedBatch batch = MaterializedBatch.of(SCHEMA, List.of(column(Type.INTEGER, 1, 2), names));
        assertThat(batch.withColumn("again", names).row(1)).containsExactly(2, "b", "b");
        assertThatThrownBy(() -> batch.withColumn("short", names.slice(0, 1))).hasMessageContaining("short has 1");
        assertFails(SqlState.DATATYPE_MISMATCH, () -> MaterializedBatch.of(SCHEMA, List.of(names, names)));
        assertFails(
                SqlState.NOT_NULL_VIOLATION,
                () -> MaterializedBatch.of(SCHEMA, List.of(column(Type.INTEGER, 1, null), names)));
    }

    @Test
    void aFailedCopyLeaksNothing() {
        MaterializedBatch batch = batch();
        long before = backend.allocatedBytes();
        Schema strict = Schema.of(SCHEMA.fields().get(0), new Field("name", Type.VARCHAR.notNull()));
        assertFails(SqlState.NOT_NULL_VIOLATION, () -> batch.copy(strict, backend));
        assertThat(backend.allocatedBytes()).isEqualTo(before);
    }

    @Test
    void theFingerprintFollowsTheNames() {
        MaterializedBatch batch = batch();
        assertThat(batch.withNames(List.of("id", "name")).fingerprint()).isEqualTo(batch.fingerprint());
        assertThat(batch.withNames(List.of("i", "dname")).fingerprint()).isNotEqualTo(batch.fingerprint());
    }

    @Test
    void rowHashesDependOnTheValuesAlone() {
        for (Sample sample : SAMPLES) {
            assertThat(hashes(sample.build(backend, owner))).isEqualTo(hashes(sample.build(HEAP, owner)));
        }
        assertThat(hashes(backend.adopt(Samples.coded(Samples.dictionary("x", "yz"), 1, -1, 0), owner)))
                .isEqualTo(hashes(column(Type.VARCHAR, "yz", null, "x")));
        assertThat(hashes(column(Type.DOUBLE, -0.0, Double.NaN)))
                .isEqualTo(hashes(column(Type.DOUBLE, 0.0, Double.longBitsToDouble(-1))));
        MaterializedBatch batch = batch();
        assertThat(batch.hashRows()).doesNotHaveDuplicates().isEqualTo(batch.hashRows(0, 1));
        assertThat(batch.withSelection(SelectionVector.of(3)).hashRows(1)).containsExactly(batch.hashRows(1)[0]);
    }

    private static long[] hashes(Column column) {
        return MaterializedBatch.of(Schema.of(new Field("key", column.type())), List.of(column))
                .hashRows();
    }

    @Test
    void neitherABatchNorItsViewsCanBeReadAfterClose() {
        MaterializedBatch batch = batch();
        MaterializedBatch view = batch.withSelection(SelectionVector.of(2));
        Iterator<List<Object>> unread = batch.rows().iterator();
        MaterializedBatch retained = view.retain();
        view.close();
        assertThat(batch.toRows()).isEqualTo(ROWS);
        batch.close();
        batch.close();
        for (MaterializedBatch closed : List.of(batch, view, batch.withNames(List.of("a", "b")))) {
            List<Runnable> reads = List.of(
                    () -> closed.column(0),
                    () -> closed.row(0),
                    closed::toRows,
                    closed::hashRows,
                    closed::retain,
                    () -> closed.sliceRows(0, 1, backend),
                    () -> Frame.write(closed),
                    unread::next);
            reads.forEach(read -> assertThatThrownBy(read::run).hasMessage("the batch is closed"));
        }
        assertThat(retained.intoRows()).isEqualTo(rows(2));
    }

    @Test
    void framesCarryTheSelectedRows() {
        List<Column> columns = new ArrayList<>();
        SAMPLES.forEach(sample -> columns.add(sample.build(backend, owner)));
        columns.add(Samples.coded(Samples.dictionary("unused", "", "b", "c"), 3, -1, 1, 3, 2, 2));
        columns.add(Samples.coded(Samples.dictionary("abcdefghijklmnopqrstuvwxyz".split("", -1)), 7, -1));
        for (Column column : columns) {
            Schema schema = Schema.of(new Field("a", column.type()), new Field("b", column.type()));
            for (SelectionVector rows : Samples.selections(column.count(), random)) {
                byte[] frame = Frame.write(
                        MaterializedBatch.of(schema, List.of(column, column)).withSelection(rows));
                Column alone = Frame.readColumn(frame, schema, 1, backend, owner);
                try (MaterializedBatch read = Frame.read(frame, schema, backend)) {
                    Arrays.fill(frame, (byte) 0);
                    assertThat(List.of(alone, read.column(0), read.column(1))).allSatisfy(copy -> {
                        assertThat(copy.values()).isEqualTo(Samples.pick(column.values(), rows));
                        assertThat(backend.owns(copy)).isTrue();
                    });
                }
            }
        }
    }
}
