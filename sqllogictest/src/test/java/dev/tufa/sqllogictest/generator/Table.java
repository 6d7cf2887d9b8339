package dev.tufa.sqllogictest.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table of random rows. All have the same columns: {@code id} is unique and sorted, {@code k} is a shuffled key with
 * a few gaps and repeats, {@code run} is sorted with repeats, and {@code code} is {@code k} as text.
 *
 * @param stride the distance between keys, which decides how joins and groupings look them up
 * @param doublings how often the rows are then copied with new keys, which is far quicker than parsing more of them
 * @param changes statements that delete or update some of the rows afterwards
 */
public record Table(String name, boolean keyed, int stride, List<String> rows, int doublings, List<String> changes) {
    static final List<String> SMALL =
            List.of("s0", "s1", "s2", "s0", "s1", "s2", "s0", "s1", "s2", "s1", "s2", "single", "vacant");
    static final List<String> LARGE = List.of("l0", "l1", "l2");
    static final List<Column> COLUMNS = List.of(
            new Column("id", Domain.INT),
            new Column("k", Domain.INT),
            new Column("run", Domain.INT),
            new Column("code", Domain.TEXT),
            new Column("a", Domain.INT),
            new Column("b", Domain.INT),
            new Column("big", Domain.BIG),
            new Column("d", Domain.DECIMAL),
            new Column("w", Domain.WIDE),
            new Column("q", Domain.QUARTERS),
            new Column("f", Domain.DOUBLE),
            new Column("s", Domain.TEXT),
            new Column("u", Domain.TEXT),
            new Column("dt", Domain.DATE),
            new Column("ts", Domain.TIMESTAMP),
            new Column("tm", Domain.TIME),
            new Column("uid", Domain.UUID),
            new Column("tz", Domain.ZONED),
            new Column("bin", Domain.BYTES),
            new Column("pair", Domain.ROW),
            new Column("mapping", Domain.MAP),
            new Column("list", Domain.ARRAY),
            new Column("p", Domain.BOOL));

    private static final int KEY_COLUMNS = 4;

    /** The tables of a seed. The largest has 600 rows, or 153,600 at full size: three segments by default. */
    public static List<Table> generate(long seed, boolean fullSize) {
        Dice dice = new Dice(seed);
        int stride = dice.pick(List.of(1, 1, 9, 500));
        return List.of(
                generate("vacant", 0, 0, stride, dice),
                generate("single", 1, 0, stride, dice),
                generate("s0", 4, 0, stride, dice),
                generate("s1", 7, 0, stride, dice),
                generate("s2", 11, 0, stride, dice),
                generate("l0", 75, fullSize ? 11 : 3, stride, dice),
                generate("l1", 60, fullSize ? 10 : 2, stride, dice),
                generate("l2", 40, fullSize ? 6 : 0, stride, dice));
    }

    private static Table generate(String name, int count, int doublings, int stride, Dice dice) {
        List<Supplier<String>> cells = COLUMNS.stream()
                .skip(KEY_COLUMNS)
                .map(column -> cells(column.domain(), dice))
                .toList();
        boolean keyHasNulls = dice.oneIn(2);
        List<String> rows = new ArrayList<>();
        for (int id = 0; id < count; id++) {
            StringJoiner row = new StringJoiner(", ", "(", ")");
            String k = keyHasNulls && dice.oneIn(8) ? "NULL" : key(dice.below(count), stride);
            row.add(key(id, stride)).add(k).add(key(id / 3, stride)).add(k.equals("NULL") ? k : "'é" + k + "'");
            cells.forEach(cell -> row.add(cell.get()));
            rows.add(row.toString());
        }
        return new Table(name, dice.oneIn(2), stride, rows, doublings, changes(name, dice));
    }

    private static List<String> changes(String name, Dice dice) {
        return Stream.generate(() ->
                        dice.pick("DELETE FROM %s", "UPDATE %s SET a = b, s = u", "UPDATE %s SET d = NULL, run = k")
                                        .formatted(name)
                                + " WHERE "
                                + dice.pick(
                                        "id % 7 = 1", "k % 5 = 0", "id BETWEEN 20 AND 130", "run = 1", "p AND a > 1"))
                .limit(dice.oneIn(2) ? 0 : 1 + dice.below(2))
                .toList();
    }

    /** The first keys stay small, and so match the values of other columns. */
    private static String key(int number, int stride) {
        return String.valueOf(number < 12 ? number : number * stride);
    }

    /** A column may be constant, narrow or wide, and have no NULLs, some or only those: each is stored its own way. */
    private static Supplier<String> cells(Domain domain, Dice dice) {
        int variety = dice.pick(List.of(1, 4, 6, 6, 10, 99, 99, 99));
        int nullsInTen = dice.pick(List.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 6, 10));
        return () -> dice.below(10) < nullsInTen ? "NULL" : domain.literal(dice, variety);
    }

    /** The statements that make and fill the table. */
    public List<String> statements() {
        List<String> statements = new ArrayList<>();
        statements.add(COLUMNS.stream()
                .map(column -> column.name() + " " + column.domain().type())
                .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (", keyed ? ", PRIMARY KEY (id))" : ")")));
        if (!rows.isEmpty()) {
            statements.add("INSERT INTO " + name + " VALUES\n" + String.join(",\n", rows));
        }
        for (int i = 0; i < doublings; i++) {
            // Column u gets ever more values, and so outgrows its dictionary.
            statements.add(("INSERT INTO %s SELECT id + %d, k + %2$d, run + %2$d, 'é' || CAST(k + %2$d AS VARCHAR),"
                            + " a, b + %d, big, d, w, q, f, s,"
                            + " u || CAST(id %% 7 AS VARCHAR), dt + %3$d, ts, tm, uid, tz, bin, pair, mapping, list, p"
                            + " FROM %1$s ORDER BY id")
                    .formatted(name, (80 * stride) << i, i));
        }
        statements.addAll(changes);
        return statements;
    }

    /** A statement as PostgreSQL takes it, given a composite type {@code pair}. It has no maps, so they become text. */
    public static String forPostgreSql(String sql) {
        return sql.replace(Domain.ROW_TYPE, "pair")
                .replace(Domain.MAP_TYPE, "text")
                .replaceAll("MAP \\{[^}]*}", "NULL");
    }

    /** Smaller tables like this one, the smallest first. */
    public List<Table> simplifications() {
        List<Table> smaller = new ArrayList<>();
        if (!changes.isEmpty()) {
            smaller.add(new Table(name, keyed, stride, rows, doublings, List.of()));
        }
        for (int fewer = 0; fewer < doublings; fewer++) {
            smaller.add(new Table(name, keyed, stride, rows, fewer, changes));
        }
        for (int cut = rows.size(); cut > 0; cut /= 2) {
            for (int start = 0; start + cut <= rows.size(); start += cut) {
                List<String> kept = new ArrayList<>(rows);
                kept.subList(start, start + cut).clear();
                smaller.add(new Table(name, keyed, stride, kept, doublings, changes));
            }
        }
        return smaller;
    }
}
