package dev.tufa.exec.backend.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.tufa.exec.backend.AdaptiveBackend;
import dev.tufa.exec.backend.ArrowBackend;
import dev.tufa.exec.backend.Backends;
import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.backend.contract.Samples.Sample;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.validate.ValidateVectorBufferVisitor;
import org.apache.arrow.vector.validate.ValidateVectorDataVisitor;
import org.junit.jupiter.api.Test;

/** What sets each built-in backend apart. */
class BackendsTest {
    @Test
    void adaptiveLeavesTheHeapOnlyWhenTheLimitNeedsIt() {
        long heapShare = MemoryPool.heap().limitBytes();
        assertThat(new AdaptiveBackend(heapShare).chosen()).isInstanceOf(HeapBackend.class);
        assertThat(new AdaptiveBackend(heapShare + 1).chosen()).isInstanceOf(ArrowBackend.class);
    }

    @Test
    void findsBackendsByNameAndListsThemOnError() {
        assertThat(Backends.named("Heap", 1).name()).isEqualTo("heap");
        assertThat(Backends.named("LIST", 1)).isInstanceOf(ListBackend.class);
        assertThatThrownBy(() -> Backends.named("hepa", 1))
                .hasMessageContainingAll("'hepa'", "adaptive, heap, arrow, list");
    }

    @Test
    void heapBackendsShareColumnsAndArrowBackendsDoNot() {
        try (Owner owner = new Owner()) {
            Sample sample = new Sample(Type.INTEGER, List.of(1, 2));
            Column heap = sample.build(new HeapBackend(), owner);
            assertThat(new HeapBackend().adopt(heap, owner)).isSameAs(heap);
            Column arrow = sample.build(new ArrowBackend(), owner);
            assertThat(new ArrowBackend().adopt(arrow, owner)).isNotSameAs(arrow);
        }
    }

    @Test
    void everyColumnBecomesAValidArrowVector() {
        ArrowBackend backend = new ArrowBackend();
        for (Sample sample : BackendContract.SAMPLES) {
            try (Owner owner = new Owner();
                    FieldVector own = backend.toArrow("c", sample.build(backend, owner));
                    FieldVector copied = backend.toArrow("c", sample.build(BackendContract.HEAP, owner))) {
                own.accept(new ValidateVectorBufferVisitor(), null);
                // Arrow 19's check of the data refuses a decimal that uses every digit of its precision.
                if (!sample.type().sqlName().contains("DECIMAL")) {
                    own.accept(new ValidateVectorDataVisitor(), null);
                }
                assertThat(own.getValueCount()).isEqualTo(sample.values().size());
                for (int i = 0; i < own.getValueCount(); i++) {
                    assertThat(read(own, i)).isEqualTo(read(copied, i));
                    assertArrowReads(sample.values().get(i), read(own, i));
                }
            }
        }
        assertThat(backend.allocatedBytes()).isZero();
    }

    private static Object read(FieldVector vector, int index) {
        // Arrow's getObject goes through nanoseconds, and so clamps a duration to 292 years.
        return vector instanceof DurationVector && !vector.isNull(index)
                ? Duration.of(DurationVector.get(vector.getDataBuffer(), index), ChronoUnit.MICROS)
                : comparable(vector.getObject(index));
    }

    /** Replaces byte arrays, which compare by identity, at any depth. */
    private static Object comparable(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(BackendsTest::comparable).toList();
        } else if (value instanceof Map<?, ?> fields) {
            return Maps.transformValues(fields, BackendsTest::comparable);
        }
        return value instanceof byte[] bytes ? Binary.copyOf(bytes) : value;
    }

    /** Compares a logical value with what Arrow's own readers give. */
    private static void assertArrowReads(Object expected, Object actual) {
        if (expected instanceof String text) {
            assertThat(actual).hasToString(text);
        } else if (expected instanceof LocalDate date) {
            assertThat(actual).isEqualTo((int) date.toEpochDay());
        } else if (expected instanceof LocalTime time) {
            assertThat(actual).isEqualTo(ChronoUnit.MICROS.between(LocalTime.MIN, time));
        } else if (expected instanceof Instant instant) {
            assertThat(Instant.EPOCH.plus((Long) actual, ChronoUnit.MICROS)).isEqualTo(instant);
        } else if (expected instanceof UUID uuid) {
            ByteBuffer bytes = ByteBuffer.allocate(16)
                    .putLong(uuid.getMostSignificantBits())
                    .putLong(uuid.getLeastSignificantBits());
            assertThat(actual).isEqualTo(Binary.copyOf(bytes.array()));
        } else if (expected instanceof Interval span) {
            assertThat(actual).isEqualTo(new PeriodDuration(Period.of(0, span.months(), span.days()), span.duration()));
        } else if (expected instanceof List<?> items) {
            assertThat((List<?>) actual).hasSameSizeAs(items);
            for (int i = 0; i < items.size(); i++) {
                assertArrowReads(items.get(i), ((List<?>) actual).get(i));
            }
        } else if (expected instanceof Map<?, ?> fields && actual instanceof Map<?, ?> struct) {
            fields.forEach((name, value) -> assertArrowReads(value, struct.get(name)));
        } else if (expected instanceof Map<?, ?> map) {
            List<?> entries = map.entrySet().stream()
                    .map(entry -> Collections.singletonMap("value", entry.getValue()))
                    .toList();
            assertArrowReads(entries, actual);
        } else {
            assertThat(actual).isEqualTo(expected);
        }
    }

    @Test
    void flatColumnsReachArrowWithoutACopy() {
        ArrowBackend backend = new ArrowBackend();
        Random random = new Random(4);
        for (Type type : List.of(Type.TINYINT, Type.INTEGER, Type.BIGINT, Type.DOUBLE, Type.TIMESTAMP, Type.VARCHAR)) {
            try (Owner owner = new Owner()) {
                Column column = Samples.of(type, 500, 0.2, 64, random).build(backend, owner);
                long before = backend.allocatedBytes();
                try (FieldVector vector = backend.toArrow("c", column)) {
                    assertThat(vector.getNullCount()).isEqualTo(column.nullCount());
                    assertThat(backend.allocatedBytes()).as("%s", type).isEqualTo(before);
                }
            }
        }
    }

    @Test
    void anArrowVectorOutlivesItsColumn() {
        ArrowBackend backend = new ArrowBackend();
        Owner owner = new Owner();
        Column column = new Sample(Type.BIGINT, List.of(1L, 1L << 40)).build(backend, owner);
        try (BigIntVector vector = (BigIntVector) backend.toArrow("c", column)) {
            owner.close();
            assertThat(vector.get(1)).isEqualTo(1L << 40);
            assertThatThrownBy(() -> backend.toArrow("c", column)).isInstanceOf(IllegalStateException.class);
        }
        assertThat(backend.allocatedBytes()).isZero();
    }
}
