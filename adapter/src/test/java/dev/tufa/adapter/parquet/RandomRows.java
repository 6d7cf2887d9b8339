package dev.tufa.adapter.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties;

/** Rows of every physical type and way of nesting, as {@link JavaFile} takes them and as Tufa must give them. */
record RandomRows(List<List<Object>> stored, List<List<Object>> expected) {
    static final String FIELDS = """
            optional boolean flag; required int32 small; optional int64 big; optional float single;
            required double number; optional binary label (STRING); optional binary note (STRING);
            optional fixed_len_byte_array(9) amount (DECIMAL(21,2));
            optional group words (LIST) { repeated group list { optional binary element (STRING); } }
            optional group lookup (MAP) { repeated group key_value {
              required int32 key; optional group value { optional int64 x; repeated int32 y; } } }""";

    static RandomRows of(Random random, int count) {
        RandomRows rows = new RandomRows(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < count; i++) {
            // Stretches without NULLs, of NULLs alone, and of narrow and wide numbers give every kind of run.
            double nulls = new double[] {0.2, 0, 1, 0.02}[i / 150 % 4];
            int shift = i / 40 % 64;
            Object flag = maybe(random, nulls, random.nextBoolean());
            int small = random.nextInt() >> shift;
            Object big = maybe(random, nulls, random.nextLong() >> shift);
            Object single = maybe(random, nulls, (float) random.nextInt(50));
            double number = random.nextGaussian();
            Object label = maybe(random, nulls, "né" + random.nextInt(1 + i / 30));
            Object note = maybe(random, nulls, "shared prefix ".repeat(random.nextInt(4)) + i);
            BigInteger unscaled = new BigInteger(68, random).shiftRight(shift).subtract(BigInteger.TEN);
            boolean hasAmount = random.nextDouble() >= nulls;
            List<Object> stored = new ArrayList<>(JavaFile.row(flag, small, big, single, number, label, note));
            List<Object> expected = new ArrayList<>(stored);
            stored.add(hasAmount ? nineBytes(unscaled) : null);
            expected.add(hasAmount ? new BigDecimal(unscaled, 2) : null);
            addWords(random, nulls, stored, expected);
            addLookup(random, nulls, stored, expected);
            rows.stored.add(stored);
            rows.expected.add(expected);
        }
        return rows;
    }

    private static Object maybe(Random random, double nulls, Object value) {
        return random.nextDouble() < nulls ? null : value;
    }

    private static byte[] nineBytes(BigInteger number) {
        byte[] bytes = new byte[9];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = number.shiftRight(8 * (8 - i)).byteValue();
        }
        return bytes;
    }

    private static void addWords(Random random, double nulls, List<Object> stored, List<Object> expected) {
        List<Object> words = IntStream.range(0, random.nextInt(200) == 0 ? 300 : random.nextInt(4))
                .mapToObj(i -> maybe(random, nulls, "w" + random.nextInt(9)))
                .toList();
        boolean present = random.nextDouble() >= nulls;
        stored.add(
                present ? List.of(words.stream().map(Collections::singletonList).toList()) : null);
        expected.add(present ? words : null);
    }

    private static void addLookup(Random random, double nulls, List<Object> stored, List<Object> expected) {
        List<Object> entries = new ArrayList<>();
        Map<Object, Object> lookup = new LinkedHashMap<>();
        for (int key = random.nextInt(4); key > 0; key--) {
            Object x = maybe(random, nulls, random.nextLong());
            List<Integer> y = random.ints(random.nextInt(3)).boxed().toList();
            Map<String, Object> value = new HashMap<>(Map.of("y", y));
            value.put("x", x);
            boolean present = random.nextDouble() >= nulls;
            entries.add(JavaFile.row(key, present ? JavaFile.row(x, y) : null));
            lookup.put(key, present ? value : null);
        }
        boolean present = random.nextDouble() >= nulls;
        stored.add(present ? List.of(entries) : null);
        expected.add(present ? lookup : null);
    }

    /** Returns settings that between them use every encoding, both versions of page, and a dictionary that fills up. */
    static ParquetProperties properties(int variant, int pageRows) {
        return JavaFile.properties()
                .withWriterVersion(
                        variant % 2 == 0
                                ? ParquetProperties.WriterVersion.PARQUET_1_0
                                : ParquetProperties.WriterVersion.PARQUET_2_0)
                .withDictionaryEncoding(variant / 2 % 3 == 0)
                .withDictionaryPageSize(400)
                .withExtendedByteStreamSplitEncoding(variant / 2 % 3 == 1)
                .withMinRowCountForPageSizeCheck(1)
                .withPageRowCountLimit(pageRows)
                .withPageSize(20 * pageRows)
                .build();
    }
}
