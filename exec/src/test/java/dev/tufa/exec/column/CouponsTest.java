package dev.tufa.exec.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.BitSet;
import org.junit.jupiter.api.Test;

class CouponsTest {
    private static final int BATCH_ROWS = 1000;

    @Test
    void estimatesWithinThreeStandardErrorsAtEveryScale() {
        BitSet drawn = new BitSet();
        Vector values = new Vector();
        Vector coupons = new Vector();
        for (long count = BATCH_ROWS, nextCheck = count; count <= 4_096_000; count += BATCH_ROWS) {
            long first = count;
            Arrays.setAll(values.resetWords(Type.BIGINT, BATCH_ROWS), i -> first + i);
            Coupons.draw(values, coupons);
            for (int i = 0; i < BATCH_ROWS; i++) {
                drawn.set((int) coupons.words()[i]);
            }
            if (count == nextCheck) {
                assertThat(Coupons.estimate(drawn.cardinality())).isBetween(count * 967 / 1000, count * 1033 / 1000);
                nextCheck *= 2;
            }
        }
    }
}
