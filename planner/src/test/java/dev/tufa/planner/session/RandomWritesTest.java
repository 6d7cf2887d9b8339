package dev.tufa.planner.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.pipeline.Cancellation;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares random changes of a table of many short segments with the same changes of a map. */
class RandomWritesTest {
    private static final int KEYS = 300;

    private final Map<Integer, Integer> model = new TreeMap<>();

    @ParameterizedTest
    @CsvSource({"heap, 5", "arrow, 64", "heap, 61440"})
    void agreesWithAMap(String backend, int segmentRows) {
        Settings settings = Settings.DEFAULT.with("backend", backend).with("internal.segment_rows", "" + segmentRows);
        Random random = new Random(segmentRows);
        Database database = Database.open(settings);
        try (database;
                Session session = database.connect(settings)) {
            session.execute("CREATE TABLE t (k INTEGER PRIMARY KEY, v INTEGER, s VARCHAR UNIQUE)");
            for (int step = 0; step < 500; step++) {
                change(session, random);
                assertThat(contents(session)).as("after step %d", step).isEqualTo(model);
            }
        }
        assertThat(database.reservedBytes()).isZero();
        assertThat(database.backend().allocatedBytes()).isZero();
    }

    private void change(Session session, Random random) {
        int low = random.nextInt(KEYS);
        int high = low + random.nextInt(random.nextBoolean() ? 5 : 100);
        int every = 1 + random.nextInt(3);
        List<Integer> found = model.keySet().stream()
                .filter(key -> key >= low && key <= high && key % every == 0)
                .toList();
        List<Integer> fresh = random.ints(0, KEYS).distinct().limit(8).boxed().toList();
        List<Integer> freshTwice =
                fresh.stream().flatMap(key -> Stream.of(key, key)).toList();
        String where = " WHERE k BETWEEN ? AND ? AND k % ? = 0";
        String insert = "INSERT INTO t VALUES " + String.join(", ", Collections.nCopies(8, "(?, 0, 'k' || ?)"));
        int before = model.size();
        switch (random.nextInt(7)) {
            case 0 -> {
                expect(found.size(), session, "DELETE FROM t" + where, List.of(low, high, every));
                found.forEach(model::remove);
            }
            case 1 -> {
                expect(found.size(), session, "UPDATE t SET v = v + 1" + where, List.of(low, high, every));
                found.forEach(key -> model.merge(key, 1, Integer::sum));
            }
            case 2 -> {
                boolean clash = found.stream().anyMatch(key -> model.containsKey(key + 1) && !found.contains(key + 1));
                String shift = "UPDATE t SET k = k + 1, s = 'k' || (k + 1)" + where;
                expect(clash ? -1 : found.size(), session, shift, List.of(low, high, every));
                Lists.reverse(clash ? List.<Integer>of() : found).forEach(key -> model.put(key + 1, model.remove(key)));
            }
            case 3, 4 -> {
                boolean clash = fresh.stream().anyMatch(model::containsKey);
                expect(clash ? -1 : fresh.size(), session, insert, freshTwice);
                (clash ? List.<Integer>of() : fresh).forEach(key -> model.put(key, 0));
            }
            case 5 -> {
                fresh.forEach(key -> model.putIfAbsent(key, 0));
                expect(model.size() - before, session, insert + " ON CONFLICT DO NOTHING", freshTwice);
            }
            default -> {
                fresh.forEach(key -> model.compute(key, (same, value) -> value == null ? 0 : value + 10));
                expect(fresh.size(), session, insert + " ON CONFLICT (s) DO UPDATE SET v = t.v + 10", freshTwice);
            }
        }
    }

    /** Expects a count, or with -1 a repeated key. */
    private static void expect(int count, Session session, String sql, List<Integer> values) {
        if (count >= 0) {
            assertThat(session.execute(sql, values, new Cancellation())).as(sql).isEqualTo(new Result.Count(count));
        } else {
            assertThatThrownBy(() -> session.execute(sql, values, new Cancellation()))
                    .hasMessageContaining("duplicate key");
        }
    }

    private static Map<Object, Object> contents(Session session) {
        Map<Object, Object> contents = new HashMap<>();
        try (Result.Rows rows = (Result.Rows) session.execute("SELECT k, v FROM t WHERE s = 'k' || k")) {
            for (MaterializedBatch batch = rows.next(); batch != null; batch = rows.next()) {
                batch.intoRows()
                        .forEach(row ->
                                assertThat(contents.put(row.get(0), row.get(1))).isNull());
            }
        }
        return contents;
    }
}
