package dev.tufa.exec.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.type.Type;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ShortestDigitsTest {
    private static void check(double value) {
        assertThat(ValueFormatter.toText(Type.DOUBLE, 0, Double.doubleToRawLongBits(value)))
                .isEqualTo(FloatText.of(value, false));
        assertThat(ValueFormatter.toText(Type.REAL, 0, Double.doubleToRawLongBits((float) value)))
                .isEqualTo(FloatText.of((float) value, true));
    }

    @Test
    void agreesWithExactArithmetic() {
        Random random = new Random(1);
        for (int round = 0; round < 10_000; round++) {
            check((random.nextDouble() - 0.5) * Math.pow(10, random.nextInt(-5, 17)));
            check((double) (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(12)));
            check(Math.scalb((double) random.nextInt(1 << 20), random.nextInt(-30, 30)));
        }
    }

    @Test
    void agreesAroundPowers() {
        for (int exponent = -20; exponent < 60; exponent++) {
            for (double power : new double[] {Math.pow(2, exponent), Double.parseDouble("1e" + exponent / 3)}) {
                check(power);
                check(Math.nextUp(power));
                check(Math.nextDown(power));
                check(Math.nextUp((float) power));
                check(Math.nextDown((float) power));
            }
        }
    }
}
