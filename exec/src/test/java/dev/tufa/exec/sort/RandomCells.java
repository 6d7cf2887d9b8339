package dev.tufa.exec.sort;

import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded physical cells that reach the corners of each type, and their order in SQL, written plainly. */
public final class RandomCells {
    public static final List<Type> SCALAR_TYPES = List.of(
            Type.BOOLEAN,
            Type.TINYINT,
            Type.SMALLINT,
            Type.INTEGER,
            Type.BIGINT,
            Type.REAL,
            Type.DOUBLE,
            Type.decimal(12, 2),
            Type.decimal(38, 4),
            Type.VARCHAR,
            Type.VARCHAR,
            Type.VARCHAR,
            Type.DATE,
            Type.TIMESTAMP,
            Type.INTERVAL);

    private static final List<Double> ODD_DOUBLES = List.of(
            0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1), Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    /** U+FFFD comes before U+1F600 in UTF-8, and after it in UTF-16. */
    private static final List<String> LETTERS = List.of("a", "b", "z", "\0", " ", "é", "\uFFFD", "😀");

    private static final List<String> PREFIXES = List.of("", "", "https://example.org/", "x".repeat(70));

    private RandomCells() {}

    public static <T> T oneOf(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns a column with a random number of distinct values, share of NULLs, skew and existing order. */
    public static List<Object> column(Random random, Type type, int rows) {
        int bits = 1 + random.nextInt(127);
        String prefix = oneOf(random, PREFIXES);
        List<Object> pool = Stream.generate(() -> cell(random, type, bits, prefix))
                .limit(oneOf(random, List.of(1, 3, 40, rows + 1)))
                .toList();
        double nulls = oneOf(random, List.of(0.0, 0.0, 0.0, 0.01, 0.3, 0.3, 1.0));
        double skew = oneOf(random, List.of(0.0, 0.0, 0.7));
        List<Object> cells = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            Object cell = random.nextDouble() < skew ? pool.get(0) : oneOf(random, pool);
            cells.add(random.nextDouble() < nulls ? null : cell);
        }
        if (random.nextInt(4) == 0) {
            cells.sort(order(new SortKey(0, random.nextBoolean(), random.nextBoolean())));
        }
        return cells;
    }

    private static Object cell(Random random, Type type, int bits, String prefix) {
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case TINYINT -> word(random, Math.min(bits, 8));
            case SMALLINT -> word(random, Math.min(bits, 16));
            case INTEGER -> word(random, Math.min(bits, 32));
            case DATE -> word(random, Math.min(bits, 19));
            case INTERVAL -> interval(random, bits);
            case TIMESTAMP -> word(random, Math.min(bits, 40)) * 1024;
            case BIGINT ->
                bits > 100 && random.nextInt(4) == 0
                        ? oneOf(random, List.of(Long.MIN_VALUE, Long.MAX_VALUE))
                        : word(random, Math.min(bits, 64));
            case REAL -> (double) (float) floating(random, bits);
            case DOUBLE -> floating(random, bits);
            case DECIMAL -> type.isWide() ? wide(random, bits) : (Object) word(random, Math.min(bits, 36));
            case VARCHAR -> (random.nextInt(50) < bits % 2 ? "" : prefix) + text(random, bits % 13);
            case TIME, TIMESTAMP_TZ, VARBINARY, UUID, LIST, MAP, STRUCT ->
                throw new IllegalArgumentException(type.toString());
        };
    }

    /** Many of these are equal, with different fields. */
    private static Interval interval(Random random, int bits) {
        int months = bits % 2 == 0 ? 0 : (int) word(random, 2);
        int days = (int) word(random, Math.min(bits, 12));
        int daysAsTime = bits % 3 == 0 ? 0 : (int) word(random, 2);
        return new Interval(months, days - 30 * months - daysAsTime, daysAsTime * Dates.MICROS_PER_DAY);
    }

    private static long word(Random random, int bits) {
        return random.nextLong() >> (Long.SIZE - bits);
    }

    private static double floating(Random random, int bits) {
        if (bits % 2 == 0 && random.nextInt(8) == 0) {
            return oneOf(random, ODD_DOUBLES);
        }
        return bits < 40 ? (double) word(random, bits) / 4 : random.nextGaussian();
    }

    private static BigInteger wide(Random random, int bits) {
        BigInteger magnitude = new BigInteger(Math.min(126, random.nextInt(9) == 0 ? 8 : bits), random);
        return random.nextBoolean() ? magnitude : magnitude.negate();
    }

    private static String text(Random random, int maxLetters) {
        return Stream.generate(() -> oneOf(random, LETTERS))
                .limit(random.nextInt(maxLetters + 1))
                .collect(Collectors.joining());
    }

    /** Returns the rows of some columns, each ending in its own number. */
    public static List<List<Object>> numberedRows(List<List<Object>> columns) {
        List<List<Object>> rows = new ArrayList<>();
        for (int number = 0; number < columns.get(0).size(); number++) {
            List<Object> row = new ArrayList<>();
            for (List<Object> column : columns) {
                row.add(column.get(number));
            }
            row.add((long) number);
            rows.add(row);
        }
        return rows;
    }

    /** Returns cells that are equal in Java where they are in SQL: -0.0 becomes 0.0, and an interval its length. */
    public static List<Object> canonical(List<Object> cells) {
        return cells.stream()
                .map(cell -> cell instanceof Double number ? (Object) (number + 0.0) : cell)
                .map(cell -> cell instanceof Interval span ? (Object) span.length() : cell)
                .toList();
    }

    public static Comparator<List<Object>> rowOrder(List<SortKey> keys) {
        return Ordering.compound(Lists.<SortKey, Comparator<List<Object>>>transform(
                keys, key -> Comparator.comparing(row -> row.get(key.column()), order(key))));
    }

    private static Comparator<Object> order(SortKey key) {
        Comparator<Object> ascending = RandomCells::compare;
        Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
        return key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
    }

    public static int compare(Object left, Object right) {
        if (left instanceof String text) {
            return Arrays.compareUnsigned(
                    text.getBytes(StandardCharsets.UTF_8), ((String) right).getBytes(StandardCharsets.UTF_8));
        } else if (left instanceof Double number) {
            return Double.compare(number + 0.0, (Double) right + 0.0);
        } else if (left instanceof BigInteger number) {
            return number.compareTo((BigInteger) right);
        } else if (left instanceof Interval span) {
            return Long.compare(span.length(), ((Interval) right).length());
        } else if (left instanceof Boolean flag) {
            return flag.compareTo((Boolean) right);
        }
        return ((Long) left).compareTo((Long) right);
    }
}
