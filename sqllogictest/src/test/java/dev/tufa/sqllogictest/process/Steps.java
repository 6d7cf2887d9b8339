package dev.tufa.sqllogictest.process;

import static dev.tufa.sqllogictest.process.Sql.number;
import static dev.tufa.sqllogictest.process.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** An endless series of numbered transactions, and what a database must hold after each. */
final class Steps {
    static final String TABLES = """
            CREATE TABLE progress (id INTEGER PRIMARY KEY, step INTEGER);
            INSERT INTO progress VALUES (1, 0);
            CREATE TABLE items (step INTEGER, i INTEGER, label VARCHAR);
            CREATE TABLE side AS SELECT 0 AS step""";

    static final int CYCLE = 10;

    private static final int BULK = 3;
    private static final int REPLACE = 5;
    private static final int THIN = 6;
    private static final int PURGE = 0;
    private static final int BULK_ROWS = 30_000;
    private static final int FEW_ROWS = 4;

    private Steps() {}

    static boolean isBulk(long step) {
        return step % CYCLE == BULK;
    }

    /** Returns a step's statements, without BEGIN and COMMIT. */
    static String sql(long step) {
        String work = switch ((int) (step % CYCLE)) {
            case REPLACE -> "DROP TABLE side; CREATE TABLE side AS SELECT %d AS step".formatted(step);
            case THIN -> "DELETE FROM items WHERE step = %d AND i %% 2 = 0".formatted(step - THIN + BULK);
            case PURGE -> "DELETE FROM items WHERE step <= " + (step - 2 * CYCLE);
            default ->
                "INSERT INTO items SELECT %d, i, 'item ' || (i + 1000000)::varchar FROM generate_series(1, %d) t(i)"
                        .formatted(step, isBulk(step) ? BULK_ROWS : FEW_ROWS);
        };
        return work + "; UPDATE progress SET step = " + step;
    }

    /** Checks that one snapshot holds exactly the steps up to some step, and returns that. */
    static long verify(Connection connection) throws SQLException {
        run(connection, "BEGIN");
        long last = number(connection, "SELECT step FROM progress");
        assertThat(
                        run(
                                connection,
                                "SELECT step, count(*), sum(i), sum(substr(label, 7)::integer) FROM items GROUP BY 1 ORDER BY 1"))
                .as("after step %d", last)
                .isEqualTo(itemsAfter(last));
        assertThat(number(connection, "SELECT step FROM side"))
                .isEqualTo(Math.max(0, last - Math.floorMod(last - REPLACE, CYCLE)));
        run(connection, "COMMIT");
        return last;
    }

    private static List<String> itemsAfter(long last) {
        List<String> lines = new ArrayList<>();
        for (long step = Math.max(0, last / CYCLE - 2) * CYCLE + 1; step <= last; step++) {
            long kind = step % CYCLE;
            if (kind != REPLACE && kind != THIN && kind != PURGE) {
                boolean onlyOdd = isBulk(step) && last >= step - BULK + THIN;
                long rows = onlyOdd ? BULK_ROWS / 2 : isBulk(step) ? BULK_ROWS : FEW_ROWS;
                long sum = onlyOdd ? rows * rows : rows * (rows + 1) / 2;
                lines.add(step + " " + rows + " " + sum + " " + sum);
            }
        }
        return lines;
    }
}
