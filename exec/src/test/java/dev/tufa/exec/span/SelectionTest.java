package dev.tufa.exec.span;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SelectionTest {
    @Test
    void agreesWithSortingOnRepeatedAndExtremeWords() {
        SplittableRandom random = new SplittableRandom(1);
        long[] extremes = {Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0, Long.MAX_VALUE - 1, Long.MAX_VALUE};
        for (int round = 0; round < 600; round++) {
            int oneIn = 1 + round % 3;
            long[] words = new long[1 + random.nextInt(500)];
            Arrays.setAll(
                    words,
                    i -> random.nextInt(oneIn) == 0 ? extremes[random.nextInt(extremes.length)] : random.nextLong());
            long[] sorted = words.clone();
            Arrays.sort(sorted);
            int place = random.nextInt(words.length);

            assertThat(Selection.select(words, words.length, place)).isEqualTo(sorted[place]);
            if (place + 1 < words.length) {
                assertThat(Selection.least(words, place + 1, words.length)).isEqualTo(sorted[place + 1]);
            }
        }
    }
}
