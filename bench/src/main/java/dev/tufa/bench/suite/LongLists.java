package dev.tufa.bench.suite;

import java.math.BigDecimal;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Conditions as programs write them, with thousands of terms, over a million rows for each unit of scale. */
public record LongLists(BigDecimal scale) implements Suite {
    private static final int KEYS = 5_000_000;
    private static final int IN_ITEMS = 100_000;
    private static final int OR_TERMS = 1_000;

    @Override
    public String name() {
        return "lists-sf" + scale.toPlainString();
    }

    @Override
    public List<Table> tables() {
        return List.of(new Table("items", "id INTEGER, k BIGINT, code VARCHAR, kind INTEGER", "id", () -> {
            SplittableRandom random = new SplittableRandom(1);
            return IntStream.range(0, scale.movePointRight(6).intValue()).mapToObj(id -> {
                int key = random.nextInt(KEYS);
                return id + "|" + key + "|c" + key + "|" + key % 7;
            });
        }));
    }

    @Override
    public List<Query> queries(int variant) {
        return List.of(
                count("in_numbers", "k IN (" + terms(IN_ITEMS, variant, ", ", String::valueOf) + ")"),
                count("not_in_numbers", "k NOT IN (" + terms(IN_ITEMS, variant, ", ", String::valueOf) + ")"),
                count("in_text", "code IN (" + terms(IN_ITEMS, variant, ", ", key -> "'c" + key + "'") + ")"),
                count("or_equal", anyOf(variant, key -> "k = " + key)),
                count("or_ranges", anyOf(variant, key -> "k BETWEEN " + key + " AND " + (key + 99))),
                count("or_pairs", anyOf(variant, key -> "(code = 'c" + key + "' AND kind = " + key % 7 + ")")),
                count("or_prefixes", anyOf(variant, key -> "code LIKE 'c" + key / 10 + "%'")));
    }

    private static Query count(String name, String condition) {
        return new Query(name, "SELECT count(*), sum(id) FROM items WHERE " + condition);
    }

    private static String anyOf(int variant, IntFunction<String> term) {
        return terms(OR_TERMS, variant, " OR ", term);
    }

    private static String terms(int count, int variant, String separator, IntFunction<String> term) {
        return new SplittableRandom(~variant)
                .ints(count, 0, KEYS)
                .mapToObj(term)
                .collect(Collectors.joining(separator));
    }
}
