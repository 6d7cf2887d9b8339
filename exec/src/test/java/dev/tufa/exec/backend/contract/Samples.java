package dev.tufa.exec.backend.contract;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.ColumnBuilder;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded logical values of every type, in shapes that reach every encoding and width. */
final class Samples {
    static final Type POINT =
            Type.struct(List.of(new Field("x", Type.INTEGER.notNull()), new Field("label", Type.VARCHAR)));

    static final List<Type> TYPES = List.of(
            Type.BOOLEAN,
            Type.TINYINT,
            Type.SMALLINT,
            Type.INTEGER,
            Type.BIGINT,
            Type.BIGINT.notNull(),
            Type.REAL,
            Type.DOUBLE,
            Type.decimal(18, 2),
            Type.decimal(38, 10),
            Type.VARCHAR,
            Type.varchar(12).notNull(),
            Type.DATE,
            Type.TIMESTAMP,
            Type.INTERVAL,
            Type.TIME,
            Type.TIMESTAMP_TZ,
            Type.VARBINARY,
            Type.UUID,
            Type.map(Type.UUID, Type.list(Type.VARBINARY)),
            Type.list(Type.INTEGER),
            Type.list(Type.list(Type.VARCHAR.notNull())),
            Type.map(Type.VARCHAR, Type.decimal(38, 0)),
            POINT,
            Type.list(Type.struct(List.of(new Field("point", POINT), new Field("tags", Type.map(Type.DATE, POINT))))));

    private static final int[] COUNTS = {0, 1, 2, 64, 131};
    private static final double[] NULL_SHARES = {0, 0.3, 1};
    private static final int[] SPREAD_BITS = {0, 8, 16, 32, 64};
    private static final double[] ODD_DOUBLES = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.MIN_VALUE};
    private static final String[] LETTERS = {"a", "b", "é", "語", "😀", "\0"};

    private final Random random;
    private final double nullShare;
    private final int spreadBits;
    private final long centre;

    /** A type and logical values of it. */
    record Sample(Type type, List<Object> values) {
        Column build(Backend backend, Owner owner) {
            ColumnBuilder builder = backend.builder(type, owner);
            builder.appendMany(values);
            return builder.finish();
        }
    }

    private Samples(Random random, double nullShare, int spreadBits) {
        this.random = random;
        this.nullShare = nullShare;
        this.spreadBits = spreadBits;
        this.centre = random.nextBoolean() ? 0 : random.nextLong();
    }

    static List<Sample> all() {
        Random random = new Random(1);
        List<Sample> samples = new ArrayList<>();
        for (Type type : TYPES) {
            for (double nullShare : NULL_SHARES) {
                for (int bits : SPREAD_BITS) {
                    samples.add(of(type, COUNTS[random.nextInt(COUNTS.length)], nullShare, bits, random));
                }
            }
            samples.add(of(type, 131, 0.3, 64, random));
        }
        return samples;
    }

    /** Returns values whose words lie within {@code spreadBits} bits of each other. */
    static Sample of(Type type, int count, double nullShare, int spreadBits, Random random) {
        Samples source = new Samples(random, nullShare, spreadBits);
        return new Sample(type, source.values(type, count));
    }

    private List<Object> values(Type type, int count) {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(type.nullable() && random.nextDouble() < nullShare ? null : value(type));
        }
        return values;
    }

    private long word() {
        return spreadBits == 0 ? centre : centre + (random.nextLong() >> (64 - spreadBits));
    }

    private Object value(Type type) {
        long word = word();
        return switch (type.kind()) {
            case BOOLEAN -> (word & 1) == 0;
            case TINYINT -> Byte.valueOf((byte) word);
            case SMALLINT -> Short.valueOf((short) word);
            case INTEGER -> Integer.valueOf((int) word);
            case BIGINT -> word;
            case REAL -> Float.valueOf((float) number(word));
            case DOUBLE -> number(word);
            case DECIMAL -> new BigDecimal(unscaled(type, word), type.scale());
            case VARCHAR -> text(word);
            case DATE -> LocalDate.ofEpochDay(word % Integer.MAX_VALUE);
            case TIMESTAMP -> LocalDate.EPOCH.atStartOfDay().plus(word, ChronoUnit.MICROS);
            case TIMESTAMP_TZ -> Instant.EPOCH.plus(word, ChronoUnit.MICROS);
            case TIME -> LocalTime.MIN.plus(word, ChronoUnit.MICROS);
            case VARBINARY -> Binary.copyOf(text(word).getBytes(StandardCharsets.UTF_16LE));
            case UUID -> new java.util.UUID(word, word * 31);
            case INTERVAL -> new Interval((short) (word >> 20), (short) (word >> 10), word >> 11);
            case LIST -> values(type.child(0), random.nextInt(4));
            case MAP -> map(type);
            case STRUCT -> struct(type);
        };
    }

    private static double number(long word) {
        return word % 4 == 1 ? ODD_DOUBLES[Math.floorMod(word, ODD_DOUBLES.length)] : word / 7.0;
    }

    private BigInteger unscaled(Type type, long word) {
        return type.isWide()
                ? BigInteger.valueOf(word).multiply(BigInteger.valueOf(spreadBits < 32 ? 1 : word() / 2))
                : BigInteger.valueOf(word / 10);
    }

    private static String text(long word) {
        Random letters = new Random(word);
        StringBuilder text = new StringBuilder();
        for (int i = letters.nextInt(13); i > 0; i--) {
            text.append(LETTERS[letters.nextInt(LETTERS.length)]);
        }
        return text.toString();
    }

    private Map<Object, Object> map(Type type) {
        Map<Object, Object> map = new LinkedHashMap<>();
        values(type.child(1), random.nextInt(4)).forEach(value -> map.put(value(type.child(0)), value));
        return map;
    }

    private Map<String, Object> struct(Type type) {
        Map<String, Object> struct = new LinkedHashMap<>();
        type.children()
                .forEach(field ->
                        struct.put(field.name(), values(field.type(), 1).get(0)));
        return struct;
    }

    /** Returns a vector of codes; a negative one stands for NULL. */
    static Vector coded(Dictionary dictionary, int... codes) {
        Vector vector = new Vector();
        long[] words = vector.resetCodes(Type.VARCHAR, codes.length, dictionary);
        for (int i = 0; i < codes.length; i++) {
            words[i] = Math.max(codes[i], 0);
            vector.writableNulls()[i] = codes[i] < 0;
        }
        return vector;
    }

    static Dictionary dictionary(String... entries) {
        Vector strings = new Vector(Type.VARCHAR);
        Arrays.stream(entries).forEach(strings::appendPhysical);
        return PlainText.of(strings).toDictionary(entries.length);
    }

    /** Returns a range and a list of positions below {@code count}. */
    static List<SelectionVector> selections(int count, Random random) {
        int from = random.nextInt(count + 1);
        int[] list = count == 0
                ? new int[0]
                : random.ints(random.nextInt(2 * count), 0, count).toArray();
        return List.of(
                SelectionVector.all(count),
                SelectionVector.range(from, random.nextInt(count - from + 1)),
                SelectionVector.of(list));
    }

    static <T> List<T> pick(List<T> values, SelectionVector rows) {
        return IntStream.range(0, rows.count())
                .mapToObj(row -> values.get(rows.position(row)))
                .toList();
    }
}
