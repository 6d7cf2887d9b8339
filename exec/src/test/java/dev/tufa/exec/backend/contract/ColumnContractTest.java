package dev.tufa.exec.backend.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.backend.contract.Samples.Sample;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.ColumnBuilder;
import dev.tufa.exec.column.LazyColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ColumnContractTest extends BackendContract {
    @Test
    void givesBackWhatItWasGiven() {
        for (Sample sample : SAMPLES) {
            Column column = sample.build(backend, owner);
            assertThat(column.type()).isEqualTo(sample.type());
            assertThat(column.values()).isEqualTo(sample.values());
            assertThat(column.nullCount()).isEqualTo(Collections.frequency(sample.values(), null));
            for (int i = 0; i < column.count(); i++) {
                assertThat(column.isNull(i)).isEqualTo(sample.values().get(i) == null);
                assertThat(column.at(i))
                        .isEqualTo(
                                Cells.toPhysical(sample.type(), sample.values().get(i)));
            }
        }
    }

    @Test
    void readsRangesAndListsWithEverySlotInRange() {
        for (Sample sample : SAMPLES) {
            Column column = sample.build(backend, owner);
            for (SelectionVector rows : Samples.selections(column.count(), random)) {
                Vector read = column.read(rows, scratch);
                assertThat(read.values()).isEqualTo(Samples.pick(sample.values(), rows));
                for (int i = 0; i < read.count() && sample.type().kind().isExactWord(); i++) {
                    assertThat(read.words()[i]).isBetween(read.min(), read.max());
                }
                scratch.poison();
            }
        }
    }

    @Test
    void slicesTakesAndConcatenates() {
        for (Sample sample : SAMPLES) {
            Column column = sample.build(backend, owner);
            int count = column.count();
            Column tail = column.slice(count / 4, count - count / 4).slice(count / 4, count / 2);
            List<Object> expected = sample.values().subList(count / 4 * 2, count / 4 * 2 + count / 2);
            assertThat(tail.values()).isEqualTo(expected);

            SelectionVector list = Samples.selections(tail.count(), random).get(2);
            Column taken = tail.take(list.positions());
            assertThat(taken.values()).isEqualTo(Samples.pick(expected, list));

            Column joined = tail.concat(column, taken);
            assertThat(joined.values())
                    .isEqualTo(Stream.of(expected, sample.values(), taken.values())
                            .flatMap(List::stream)
                            .toList());
            assertThat(List.of(tail, taken, joined)).allMatch(backend::owns);
        }
    }

    @Test
    void viewsAllocateNothing() {
        Column column = column(Type.BIGINT, 1L, 1L << 40, 3L);
        long before = backend.allocatedBytes();
        assertThat(column.slice(1, 2).withType(Type.BIGINT.notNull()).values()).containsExactly(1L << 40, 3L);
        assertThat(backend.allocatedBytes()).isEqualTo(before);
    }

    @Test
    void aMixedConcatGoesThroughTheCallersBackend() {
        Column own = column(Type.INTEGER, 1, null);
        Column foreign = new ListBackend().constant(Type.INTEGER.notNull(), 7, 2, owner);
        assertThatThrownBy(() -> own.concat(foreign)).hasMessageContaining("Backend.concat");
        Column joined = backend.concat(Type.INTEGER, List.of(own, foreign), owner);
        assertThat(joined.values()).containsExactly(1, null, 7, 7);
        assertThat(backend.owns(joined)).isTrue();
        assertFails(SqlState.DATATYPE_MISMATCH, () -> own.concat(column(Type.DATE)));
    }

    @Test
    void repeatsAConstant() {
        for (Sample sample : SAMPLES) {
            for (Object value :
                    sample.values().subList(0, Math.min(1, sample.values().size()))) {
                Column constant = backend.constant(sample.type(), value, 70, owner);
                Column flat = new Sample(sample.type(), Collections.nCopies(70, value)).build(HEAP, owner);
                assertThat(constant.values()).isEqualTo(Collections.nCopies(70, value));
                assertThat(constant.encode()).isEqualTo(flat.encode());
                assertThat(backend.constant(sample.type(), value, 0, owner).values())
                        .isEmpty();
            }
        }
        assertFails(SqlState.NOT_NULL_VIOLATION, () -> backend.constant(Type.DATE.notNull(), null, 1, owner));
    }

    @Test
    void copiesBorrowedColumns() {
        for (Sample sample : SAMPLES) {
            Column source = sample.build(HEAP, owner);
            ColumnBuilder builder = backend.builder(sample.type(), owner);
            builder.expect(10);
            List<Object> expected = new ArrayList<>();
            for (SelectionVector rows : Samples.selections(source.count(), random)) {
                builder.appendTake(source.readAll(scratch), rows);
                scratch.poison();
                builder.appendAll(new LazyColumn().pointAt(source, rows));
                expected.addAll(Samples.pick(sample.values(), rows));
                expected.addAll(Samples.pick(sample.values(), rows));
            }
            Column copy = backend.copy(sample.type(), source.readAll(scratch), owner);
            scratch.poison();
            assertThat(builder.count()).isEqualTo(expected.size());
            assertThat(builder.finish().values()).isEqualTo(expected);
            assertThat(copy.values()).isEqualTo(sample.values());
        }
    }

    @Test
    void acceptsAChangeOfDictionary() {
        ColumnBuilder builder = backend.builder(Type.VARCHAR, owner);
        builder.appendAll(Samples.coded(Samples.dictionary("a", "b"), 1, -1, 0));
        builder.appendAll(Samples.coded(Samples.dictionary("b", "c"), 1, 0));
        assertThat(builder.finish().values()).containsExactly("b", null, "a", "c", "b");
    }

    @Test
    void readsTextOfManyPages() {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            values.add(i % 11 == 0 ? null : (i + ",").repeat(i == 1500 ? 120_000 : random.nextInt(100)));
        }
        Column column = new Sample(Type.VARCHAR, values).build(backend, owner);
        assertThat(column.values()).isEqualTo(values);
        for (int from = 0; from < 3000; from += 250) {
            for (SelectionVector rows : List.of(
                    SelectionVector.range(from, 250),
                    SelectionVector.of(from + 249, from, from + 7, from),
                    SelectionVector.of(random.ints(250, from, from + 250).toArray()),
                    SelectionVector.of(random.ints(20, 0, 3000).toArray()))) {
                assertThat(column.read(rows, scratch).values()).isEqualTo(Samples.pick(values, rows));
            }
        }
    }

    @Test
    void adoptsItsOwnColumnsAsTheyAreAndCopiesOthersOnce() {
        Column foreign = new Sample(Type.VARCHAR, Arrays.asList("a", null, "bc")).build(new ListBackend(), owner);
        Column adopted = backend.adopt(foreign, owner);
        long afterOneCopy = backend.allocatedBytes();
        assertThat(adopted).isNotSameAs(foreign);
        assertThat(adopted.values()).containsExactly("a", null, "bc");
        assertThat(afterOneCopy).isEqualTo(frees() ? adopted.memorySize() : 0);
        assertThat(backend.adopt(adopted, owner)).isSameAs(adopted);
        assertThat(backend.allocatedBytes()).isEqualTo(afterOneCopy);
    }

    @Test
    void anAdoptedColumnOutlivesItsFirstOwner() {
        Column adopted;
        try (Owner first = new Owner()) {
            adopted = backend.adopt(new Sample(Type.BIGINT, List.of(1L, 2L)).build(backend, first), owner);
        }
        assertThat(adopted.values()).containsExactly(1L, 2L);
    }

    @Test
    void aReleasedColumnIsNeverReadFromFreedMemory() {
        for (Sample sample : SAMPLES) {
            Column column;
            try (Owner brief = new Owner()) {
                column = sample.build(backend, brief);
            }
            if (!frees()) {
                assertThat(column.values()).isEqualTo(sample.values());
            } else if (column.count() > 0) {
                List<Runnable> reads = List.of(
                        () -> column.at(0),
                        () -> column.isNull(0),
                        () -> column.readAll(scratch),
                        () -> column.slice(0, 1).values(),
                        () -> column.take(0),
                        column::encode);
                reads.forEach(read -> assertThatThrownBy(read::run).isInstanceOf(IllegalStateException.class));
            }
        }
    }

    @Test
    void refusesPositionsOutOfBounds() {
        for (Type type : Samples.TYPES) {
            for (int bits : new int[] {8, 16, 32, 64}) {
                Column whole = Samples.of(type, 20, 0.2, bits, random).build(backend, owner);
                for (Column column : List.of(whole, whole.slice(3, 10))) {
                    for (int bad : new int[] {-1, column.count(), Integer.MAX_VALUE, Integer.MIN_VALUE}) {
                        assertOutOfBounds(() -> column.at(bad));
                        assertOutOfBounds(() -> column.isNull(bad));
                        assertOutOfBounds(() -> column.take(0, bad));
                        assertOutOfBounds(() -> column.slice(bad, 1));
                        assertOutOfBounds(() -> column.read(SelectionVector.of(0, bad), scratch));
                        assertOutOfBounds(() -> column.read(SelectionVector.range(bad, 1), scratch));
                    }
                }
            }
        }
    }

    private static void assertOutOfBounds(Runnable action) {
        assertThatThrownBy(action::run).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void refusesNullInNotNullAndCellsOfAnotherForm() {
        ColumnBuilder builder = backend.builder(Type.INTEGER.notNull(), owner);
        assertFails(SqlState.DATATYPE_MISMATCH, () -> builder.appendPhysical("1"));
        assertFails(SqlState.DATATYPE_MISMATCH, () -> builder.appendAll(column(Type.DOUBLE, 1.0)));
        builder.append(null);
        assertFails(SqlState.NOT_NULL_VIOLATION, builder::finish);
        Column list = column(Type.list(Type.INTEGER), Arrays.asList(1, null));
        assertFails(SqlState.NOT_NULL_VIOLATION, () -> backend.copy(Type.list(Type.INTEGER.notNull()), list, owner));
        assertFails(SqlState.DATATYPE_MISMATCH, () -> backend.copy(Type.list(Type.VARCHAR), list, owner));
    }

    @Test
    void changesTypeWhereEveryValueFits() {
        Column wider = column(Type.decimal(5, 2), new BigDecimal("1.50"), null).withType(Type.decimal(30, 2));
        assertThat(wider.physicals()).containsExactly(BigInteger.valueOf(150), null);
        assertThat(wider.readAll(scratch).type()).isEqualTo(Type.decimal(30, 2));
        assertThat(wider.withType(Type.decimal(3, 2)).physicals()).containsExactly(150L, null);
        assertThat(wider.slice(0, 1)
                        .withType(Type.decimal(3, 2).notNull())
                        .type()
                        .nullable())
                .isFalse();
        assertFails(SqlState.NUMERIC_OUT_OF_RANGE, () -> wider.withType(Type.decimal(2, 2)));
        assertFails(
                SqlState.NOT_NULL_VIOLATION,
                () -> wider.withType(Type.decimal(30, 2).notNull()));
        assertFails(SqlState.DATATYPE_MISMATCH, () -> wider.withType(Type.decimal(30, 3)));
        assertFails(SqlState.DATATYPE_MISMATCH, () -> column(Type.BIGINT, 1L).withType(Type.TIMESTAMP));
        assertFails(SqlState.STRING_TOO_LONG, () -> column(Type.VARCHAR, "abc").withType(Type.varchar(2)));
    }

    @Test
    void checksANewTypeAtEveryDepth() {
        Type loose = Type.list(Type.struct(List.of(new Field("x", Type.INTEGER))));
        Type strict = Type.list(Type.struct(List.of(new Field("x", Type.INTEGER.notNull()))));
        Column nullParent = column(loose, Arrays.asList(null, Map.of("x", 1)));
        assertThat(nullParent.withType(strict).values()).isEqualTo(nullParent.values());
        assertFails(
                SqlState.NOT_NULL_VIOLATION,
                () -> column(loose, List.of(Map.of())).withType(strict));
        Type renamed = Type.list(Type.struct(List.of(new Field("y", Type.INTEGER))));
        assertFails(SqlState.DATATYPE_MISMATCH, () -> nullParent.withType(renamed));
    }
}
