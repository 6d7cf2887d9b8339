package dev.tufa.adapter.durable;

import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.Transaction;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.pipeline.Cancellation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** Seeded commits of every kind, with a plain model of what the database may hold after each. */
final class Workload {
    private static final int KINDS = 10;

    private final Random random;
    private Map<String, List<Long>> acknowledged = Map.of();
    private Map<String, List<Long>> attempted = Map.of();
    private long nextNumber;

    Workload(long seed) {
        this.random = new Random(seed);
    }

    /** Returns the contents after the last commit that returned. */
    Map<String, List<Long>> acknowledged() {
        return acknowledged;
    }

    /** Returns what a crash may leave: the last commit that returned, or the one that is under way or in doubt. */
    List<Map<String, List<Long>>> allowed() {
        return List.of(acknowledged, attempted);
    }

    /** Notes that the last step failed for certain. */
    void forgetAttempt() {
        attempted = acknowledged;
    }

    /** Runs one step. Its number decides its kind, so that a short run has them all. */
    void step(Tables tables, int number) {
        Map<String, List<Long>> next = new TreeMap<>(acknowledged);
        Runnable step = next.size() < 2 ? create(tables, next) : plan(number % KINDS, tables, next);
        attempted = next;
        step.run();
        acknowledged = next;
    }

    private Runnable plan(int kind, Tables tables, Map<String, List<Long>> next) {
        List<String> names = new ArrayList<>(next.keySet());
        Collections.shuffle(names, random);
        String table = names.get(0);
        return switch (kind) {
            case 0, 2 -> change(tables.catalog, table, 0, 1 + random.nextInt(3), next);
            case 1 -> change(tables.catalog, table, 0, 30 + random.nextInt(60), next);
            case 3 -> change(tables.catalog, table, 1, 2, next);
            case 4 -> tables::checkpoint;
            case 5 -> change(tables.catalog, table, 7, 0, next);
            case 6 -> transaction(tables, table, names.get(1), next);
            case 7 -> rollback(tables, table);
            case 8 -> {
                String newName = "renamed" + nextNumber++;
                next.put(newName, next.remove(table));
                yield () -> Tables.rename(tables.catalog, table, newName);
            }
            default -> {
                next.remove(table);
                yield () -> Tables.drop(tables.catalog, table);
            }
        };
    }

    private List<Long> newNumbers(int count) {
        nextNumber += count;
        return Tables.range(nextNumber - count, nextNumber);
    }

    private Runnable create(Tables tables, Map<String, List<Long>> next) {
        List<Long> numbers = newNumbers(20 + random.nextInt(40));
        String table = "t" + nextNumber;
        next.put(table, numbers);
        return () -> Tables.create(tables.catalog, table, numbers);
    }

    private Runnable change(Catalog catalog, String table, int tenthsDeleted, int added, Map<String, List<Long>> next) {
        long salt = random.nextInt(1000);
        LongPredicate deleted = number -> Math.floorMod(Hashes.mix(number + salt), 10) < tenthsDeleted;
        List<Long> numbers = newNumbers(added);
        next.compute(
                table,
                (name, old) -> Stream.concat(old.stream().filter(n -> !deleted.test(n)), numbers.stream())
                        .toList());
        return () -> Tables.change(catalog, table, deleted, numbers);
    }

    /** Writes two tables, with a checkpoint before the commit, which must leave the uncommitted chunks alone. */
    private Runnable transaction(Tables tables, String first, String second, Map<String, List<Long>> next) {
        Transaction transaction = tables.begin();
        Runnable large = change(transaction.catalog(), first, 2, 40, next);
        Runnable small = change(transaction.catalog(), second, 1, 1, next);
        return () -> {
            try (transaction) {
                large.run();
                tables.checkpoint();
                small.run();
                transaction.commit(new Cancellation(), schema -> {});
            }
        };
    }

    private Runnable rollback(Tables tables, String table) {
        List<Long> numbers = newNumbers(80);
        return () -> {
            try (Transaction transaction = tables.begin()) {
                Tables.insert(transaction.catalog(), table, numbers);
            }
        };
    }
}
