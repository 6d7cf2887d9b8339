package dev.tufa.bench.answer;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ExpectationTest {
    private static final Answer RANKED = answer(1, "a", 2, "b", 2, "c", 3, "d");

    @Test
    void exactValuesMustBeEqualWhateverTheirClass() {
        assertThat(Cells.agree(BigInteger.TEN, 10L)).isTrue();
        assertThat(Cells.agree(new BigDecimal("1.50"), new BigDecimal("1.5"))).isTrue();
        assertThat(Cells.agree(LocalDate.of(2024, 2, 29), Date.valueOf("2024-02-29")))
                .isTrue();
        assertThat(Cells.agree(new BigDecimal("123456789012345.01"), new BigDecimal("123456789012345.02")))
                .isFalse();
        assertThat(Cells.agree(Long.MAX_VALUE, Long.MAX_VALUE - 1)).isFalse();
        assertThat(Cells.agree("a", "a ")).isFalse();
        assertThat(Cells.agree(null, 0)).isFalse();
    }

    @Test
    void doublesMayDifferOnlyByRounding() {
        assertThat(Cells.agree(0.3, 0.1 + 0.2)).isTrue();
        assertThat(Cells.agree(0.3, 0.300000001)).isFalse();
        assertThat(Cells.agree(Double.POSITIVE_INFINITY, 1.0)).isFalse();
        assertThat(Cells.agree(1.0, Double.NaN)).isFalse();
    }

    @Test
    void onlyTiedRowsMayChangePlaces() {
        Expectation ordered = new Expectation(RANKED, List.of(0), Integer.MAX_VALUE);
        assertThat(ordered.faultIn(answer(1, "a", 2, "c", 2, "b", 3, "d"))).isEmpty();
        assertThat(ordered.faultIn(answer(2, "b", 1, "a", 2, "c", 3, "d"))).isPresent();
    }

    @Test
    void unorderedRowsAreComparedAsAMultiset() {
        Expectation unordered = new Expectation(RANKED, List.of(), Integer.MAX_VALUE);
        assertThat(unordered.faultIn(answer(3, "d", 2, "c", 1, "a", 2, "b"))).isEmpty();
        assertThat(unordered.faultIn(answer(3, "d", 2, "b", 1, "a", 2, "b"))).isPresent();
        assertThat(unordered.faultIn(answer(3, "d", 2, "c", 1, "a"))).isPresent();
    }

    @Test
    void aLimitMayKeepAnyOfTheRowsThatTieButNoOther() {
        Expectation limited = new Expectation(RANKED, List.of(0), 2);
        assertThat(limited.faultIn(answer(1, "a", 2, "c"))).isEmpty();
        assertThat(limited.faultIn(answer(1, "a", 2, "x"))).isPresent();
        assertThat(limited.faultIn(answer(1, "a", 3, "d"))).isPresent();
    }

    private static Answer answer(Object... cells) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int cell = 0; cell < cells.length; cell += 2) {
            rows.add(Arrays.asList(cells[cell], cells[cell + 1]));
        }
        return new Answer(List.of("k", "v"), rows);
    }
}
