package dev.tufa.exec.backend.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.backend.Backends;
import dev.tufa.exec.backend.VectorFilters;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.ColumnBuilder;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What the built-in backends promise beyond the contract: compact encodings, and filters on them. */
@ParameterizedClass
@ValueSource(strings = {"heap", "arrow"})
class StoredColumnTest {
    private final Random random = new Random(3);
    private final Owner owner = new Owner();
    private final Backend backend;

    StoredColumnTest(String name) {
        backend = Backends.named(name, 1);
    }

    @AfterEach
    void release() {
        owner.close();
    }

    private Column bigints(List<Object> values, Owner target) {
        return new Samples.Sample(Type.BIGINT, values).build(backend, target);
    }

    @Test
    void usesTheNarrowestWidthThatHoldsTheRange() {
        long[][] spansAndWidths = {
            {0, 0}, {255, 1}, {256, 2}, {65_535, 2}, {65_536, 4}, {(1L << 32) - 1, 4}, {1L << 32, 8}
        };
        for (long[] spanAndWidth : spansAndWidths) {
            long span = spanAndWidth[0];
            for (long min : new long[] {Long.MIN_VALUE, -span / 2 - 1, 0, Long.MAX_VALUE - span}) {
                List<Object> values = List.of(min + span, min, min + span / 2);
                Column column = bigints(values, owner);
                assertThat(column.values()).isEqualTo(values);
                assertThat(column.memorySize()).isEqualTo(3 * spanAndWidth[1]);
            }
        }
    }

    @Test
    void aNullDoesNotWidenTheRange() {
        Vector read =
                bigints(Arrays.asList(null, 1_000_001L, 1_000_003L), owner).readAll(new Vector());
        assertThat(List.of(read.min(), read.max())).containsExactly(1_000_001L, 1_000_003L);
    }

    @Test
    void storesHighWordsOnlyWhereAValueNeedsThem() {
        Vector values = new Vector(Type.decimal(38, 0));
        values.appendWide(0, 1);
        values.appendWide(7, 2);
        assertThat(backend.adopt(values, owner)).isNotInstanceOf(NarrowColumn.class);
        values.writableNulls()[1] = true;
        assertThat(backend.adopt(values, owner)).isInstanceOf(NarrowColumn.class);
    }

    @Test
    void aConstantTakesNoSpaceForItsRows() {
        Column column = backend.constant(Type.VARCHAR, "x", Integer.MAX_VALUE, owner);
        assertThat(column.at(Integer.MAX_VALUE - 1)).isEqualTo("x");
        assertThat(column.memorySize()).isLessThan(100);
        assertThat(backend.constant(Type.DOUBLE, null, Integer.MAX_VALUE, owner).isNull(Integer.MAX_VALUE - 1))
                .isTrue();
    }

    @Test
    void keepsTheDictionaryAndCountsItOnce() {
        Dictionary dictionary = Samples.dictionary("a", "b", "c");
        ColumnBuilder builder = backend.builder(Type.VARCHAR, owner);
        builder.appendAll(Samples.coded(dictionary, 2, 0));
        builder.appendAll(Samples.coded(dictionary, 1));
        Column first = builder.finish();
        Column second = first.take(2, 1, 0);
        assertThat(((NarrowColumn) second).dictionary()).isSameAs(dictionary);
        Schema schema = Schema.unnamed(Collections.nCopies(3, Type.VARCHAR));
        assertThat(MaterializedBatch.of(schema, List.of(first, second, first)).memorySize())
                .isEqualTo(dictionary.memorySize() + 3 + 3);
        Set<Object> counted = new HashSet<>();
        assertThat(first.memorySize(counted) + second.memorySize(counted)).isEqualTo(dictionary.memorySize() + 3 + 3);
        assertThat(counted)
                .as("a set that held columns would keep spilled ones alive")
                .containsExactly(dictionary);
    }

    @Test
    void filtersAgreeWithAPlainLoop() {
        for (int round = 0; round < 400; round++) {
            int bits = new int[] {0, 3, 8, 12, 16, 32, 40, 64}[round % 8];
            List<Object> values =
                    Samples.of(Type.BIGINT, 100, round % 3 * 0.3, bits, random).values();
            NarrowColumn column = (NarrowColumn) bigints(values, owner);
            for (SelectionVector rows : Samples.selections(100, random)) {
                checkBetween(column, values, rows, boundNear(values), boundNear(values));
                checkMembers(column, values, rows, 2);
            }
        }
    }

    /** Long ranges are tested a word of elements at a time, or by a branch where few pass. */
    @Test
    void filtersOfLongRangesAgreeWithAPlainLoop() {
        for (int round = 0; round < 120; round++) {
            int bits = new int[] {1, 7, 8, 15, 16, 20}[round % 6];
            List<Object> values = Samples.of(Type.BIGINT, 4500, round % 5 == 4 ? 0.1 : 0, bits, random)
                    .values();
            checkLongRanges(values);
        }
    }

    @Test
    void filtersOfSortedRunsAgreeWithAPlainLoop() {
        for (int round = 0; round < 60; round++) {
            int longestRun = new int[] {1, 7, 40}[round % 3];
            long word = new long[] {Long.MIN_VALUE, -3000, 1, Long.MAX_VALUE - 40_000}[round % 4];
            List<Object> values = new ArrayList<>(round % 5 == 0 ? Arrays.asList(null, null) : List.of());
            for (; values.size() < 4500; word += 1 + random.nextInt(1 + round % 7)) {
                values.addAll(Collections.nCopies(1 + random.nextInt(longestRun), word));
            }
            checkLongRanges(values);
        }
    }

    private void checkLongRanges(List<Object> values) {
        NarrowColumn column = (NarrowColumn) bigints(values, owner);
        int from = random.nextInt(2000);
        for (SelectionVector rows : List.of(
                SelectionVector.all(values.size()),
                SelectionVector.range(from, random.nextInt(2500)),
                SelectionVector.range(from, random.nextInt(4)))) {
            long one = boundNear(values);
            long other = boundNear(values);
            checkBetween(column, values, rows, Math.min(one, other), Math.max(one, other));
            checkFilter(values, rows, word -> word != one, (all, kept) -> column.keepAllBut(one, all, kept));
            checkMembers(column, values, rows, 1 << random.nextInt(10));
        }
    }

    private long boundNear(List<Object> values) {
        if (values.get(random.nextInt(values.size())) instanceof Long value && random.nextInt(4) > 0) {
            return value + random.nextInt(3) - 1;
        }
        return random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private void checkBetween(NarrowColumn column, List<Object> values, SelectionVector rows, long low, long high) {
        Predicate<Long> passes = word -> word >= low && word <= high;
        checkFilter(values, rows, passes, (from, kept) -> column.keepBetween(low, high, from, kept));
        Vector vector = unmeasured(column, rows);
        checkFilter(
                vector.values(),
                SelectionVector.all(vector.count()),
                passes,
                (from, kept) -> VectorFilters.keepBetween(vector, low, high, kept));
    }

    private void checkMembers(NarrowColumn column, List<Object> values, SelectionVector rows, int rarity) {
        int reach = random.nextBoolean() ? 100 : 70_000;
        long centre = Math.max(Long.MIN_VALUE + reach, Math.min(Long.MAX_VALUE - reach, boundNear(values)));
        KeyBitmap bitmap = new KeyBitmap(centre - reach, centre + reach);
        Set<Long> members = new HashSet<>(List.of(bitmap.min(), bitmap.max()));
        for (Object value : values) {
            if (value instanceof Long word
                    && word >= bitmap.min()
                    && word <= bitmap.max()
                    && random.nextInt(rarity) == 0) {
                members.add(word);
            }
        }
        members.forEach(bitmap::add);
        checkFilter(values, rows, members::contains, (from, kept) -> column.keepMembers(bitmap, from, kept));
        assertThat(bitmap.flags(1 << 20)).isNotNull();
        checkFilter(values, rows, members::contains, (from, kept) -> column.keepMembers(bitmap, from, kept));
        Vector vector = unmeasured(column, rows);
        checkFilter(
                vector.values(),
                SelectionVector.all(vector.count()),
                members::contains,
                (from, kept) -> VectorFilters.keepMembers(vector, bitmap, kept));
    }

    /** Reads a vector that half the time does not know its range, as one that a kernel has computed. */
    private Vector unmeasured(Column column, SelectionVector rows) {
        Vector vector = column.read(rows, new Vector());
        if (random.nextBoolean()) {
            vector.setRange(Long.MIN_VALUE, Long.MAX_VALUE);
        }
        return vector;
    }

    /** Runs a filter into a new array and, for a list, in place. */
    private static void checkFilter(
            List<Object> values,
            SelectionVector rows,
            Predicate<Long> passes,
            BiFunction<SelectionVector, int[], Integer> filter) {
        int[] expected = IntStream.range(0, rows.count())
                .map(rows::position)
                .filter(position -> values.get(position) instanceof Long word && passes.test(word))
                .toArray();
        int[] kept = new int[rows.count()];
        int count = filter.apply(rows, kept);
        assertThat(Arrays.copyOf(kept, count)).isEqualTo(expected);
        if (rows.positions() != null) {
            int[] inPlace = rows.positions().clone();
            count = filter.apply(SelectionVector.borrow(inPlace, rows.count()), inPlace);
            assertThat(Arrays.copyOf(inPlace, count)).isEqualTo(expected);
        }
    }

    @Test
    void filtersCheckPositionsAndTheOwner() {
        KeyBitmap low = new KeyBitmap(0, 1);
        KeyBitmap all = new KeyBitmap(0, 1 << 20);
        int[] kept = new int[4];
        for (long top : new long[] {100, 1000, 100_000, 1L << 40}) {
            Owner brief = new Owner();
            NarrowColumn column = (NarrowColumn) bigints(List.of(0L, top), brief);
            List<Consumer<SelectionVector>> filters = List.of(
                    rows -> column.keepBetween(0, 1, rows, kept),
                    rows -> column.keepMembers(low, rows, kept),
                    rows -> column.keepMembers(all, rows, kept));
            for (SelectionVector bad : List.of(
                    SelectionVector.of(0, 2),
                    SelectionVector.of(-1),
                    SelectionVector.range(1, 2),
                    SelectionVector.range(Integer.MAX_VALUE, 2))) {
                filters.forEach(filter ->
                        assertThatThrownBy(() -> filter.accept(bad)).isInstanceOf(IndexOutOfBoundsException.class));
            }
            brief.close();
            if (backend.isOffHeap()) {
                filters.forEach(filter -> assertThatThrownBy(() -> filter.accept(SelectionVector.all(2)))
                        .isInstanceOf(IllegalStateException.class));
            }
        }
    }
}
