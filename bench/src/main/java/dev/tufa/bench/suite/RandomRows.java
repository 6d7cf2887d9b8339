package dev.tufa.bench.suite;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the generators of our own suites share. The same arguments always give the same rows. */
final class RandomRows {
    private RandomRows() {}

    /** Returns how many rows a table has at a scale, given those at scale 1. */
    static int scaled(int rows, BigDecimal scale) {
        return Math.max(1, (int) (rows * scale.doubleValue()));
    }

    static Supplier<Stream<String>> rows(int count, BiFunction<Integer, SplittableRandom, String> row) {
        return () -> {
            SplittableRandom random = new SplittableRandom(count);
            return IntStream.range(0, count).mapToObj(index -> row.apply(index, random));
        };
    }

    /** Returns a number below {@code bound}, small ones being somewhat likelier. */
    static int skewed(int bound, SplittableRandom random) {
        return (int) (bound * random.nextDouble() * random.nextDouble());
    }

    /** Returns a number below {@code bound}, whose likelihood falls about as its inverse: a few are very frequent. */
    static int zipf(int bound, SplittableRandom random) {
        return (int) Math.pow(bound + 1.0, random.nextDouble()) - 1;
    }

    /** Maps distinct numbers to distinct ones that lie all over 64 bits, in no order. */
    static long scatter(long number) {
        long mixed = (number + 1) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }

    static String pick(List<String> values, SplittableRandom random) {
        return values.get(random.nextInt(values.size()));
    }

    static String pickSkewed(List<String> values, SplittableRandom random) {
        return values.get(skewed(values.size(), random));
    }

    static Object nullAt(int percent, SplittableRandom random, Object value) {
        return random.nextInt(100) < percent ? "" : value;
    }

    static String line(Object... fields) {
        return Arrays.stream(fields).map(String::valueOf).collect(Collectors.joining("|"));
    }
}
