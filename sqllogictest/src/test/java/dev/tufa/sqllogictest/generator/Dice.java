package dev.tufa.sqllogictest.generator;

import java.util.List;
import java.util.SplittableRandom;

/** The generator's only source of chance. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        this.random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    String pick(String... options) {
        return pick(List.of(options));
    }

    <T> T pick(List<T> options) {
        return options.get(below(options.size()));
    }
}
