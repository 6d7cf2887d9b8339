package dev.tufa.sqllogictest.process;

import static dev.tufa.sqllogictest.process.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread's work in the stress test. Another thread may cancel, interrupt or close it at any moment. */
final class Clerk {
    /** A conflict, a cancellation, and the ways of finding a connection, statement or result closed. */
    private static final Set<String> EXPECTED = Set.of("40001", "57014", "08003", "55000", "24000");

    private final int id;
    private final String location;
    private final Random random;
    private volatile @Nullable Thread thread;
    private volatile @Nullable Connection connection;
    private volatile @Nullable Statement current;
    private final AtomicInteger commits = new AtomicInteger();
    private int failures;

    Clerk(int id, String location) {
        this.id = id;
        this.location = location;
        this.random = new Random(id);
    }

    /** Returns this clerk's row of {@code tallies}: a commit counts if and only if it was acknowledged. */
    String tally() {
        return id + " " + commits;
    }

    int commits() {
        return commits.get();
    }

    int failures() {
        return failures;
    }

    /** Does a few tasks on a new connection, and leaves whatever is open to its closing. */
    void work() throws SQLException {
        thread = Thread.currentThread();
        boolean readOnly = random.nextInt(4) == 0;
        try (Connection own = Sql.open(location, readOnly ? Sql.READ_ONLY : "")) {
            connection = own;
            Statement statement = own.createStatement();
            current = statement;
            for (int left = 1 + random.nextInt(6); left > 0; left--) {
                if (readOnly || random.nextInt(4) == 0) {
                    read(statement);
                } else {
                    write(statement);
                }
            }
        } catch (SQLException e) {
            if (!EXPECTED.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            failures++;
        } finally {
            synchronized (this) {
                thread = null;
                Thread.interrupted();
            }
        }
    }

    /** Cancels, interrupts or closes what the clerk is doing. */
    void disturb(int way) throws SQLException {
        Statement statement = current;
        Connection open = connection;
        try {
            if (way == 0 && statement != null) {
                statement.cancel();
            } else if (way == 1 && open != null) {
                open.close();
            } else {
                interrupt();
            }
        } catch (SQLException e) {
            if (!EXPECTED.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
        }
    }

    private synchronized void interrupt() {
        Thread working = thread;
        if (working != null) {
            working.interrupt();
        }
    }

    private void read(Statement statement) throws SQLException {
        switch (random.nextInt(8)) {
            case 0 -> Bank.audit(statement);
            case 1 -> {
                // The result is left open, half read.
                ResultSet rows = statement
                        .getConnection()
                        .createStatement()
                        .executeQuery("SELECT label, n FROM blocks ORDER BY label");
                String previous = "";
                for (int left = random.nextInt(5000); left > 0 && rows.next(); left--) {
                    assertThat(rows.getString(1)).isGreaterThanOrEqualTo(previous);
                    previous = rows.getString(1);
                }
            }
            case 2, 3 -> {
                String query = "SELECT id, balance FROM accounts ORDER BY id";
                run(statement, "BEGIN");
                List<String> first = run(statement, query);
                LockSupport.parkNanos(10_000);
                assertThat(run(statement, query)).isEqualTo(first);
                run(statement, "COMMIT");
            }
            default -> {
                assertThat(run(statement, "SELECT sum(balance) FROM accounts")).containsExactly("0");
                assertThat(run(statement, "SELECT clerk, commits FROM tallies WHERE clerk = " + id))
                        .containsExactly(tally());
            }
        }
    }

    private void write(Statement statement) throws SQLException {
        switch (random.nextInt(16)) {
            case 0 -> transact(statement, """
                    DELETE FROM blocks WHERE clerk = %1$d;
                    INSERT INTO blocks SELECT %1$d, n, md5(n::varchar) FROM generate_series(1, %2$d) t(n)
                    """.formatted(id, Bank.BLOCK_ROWS));
            case 1 -> run(statement, "UPDATE blocks SET n = n + 0 WHERE n % 50 = 7 AND clerk = " + id);
            case 2 -> transact(statement, """
                    DROP TABLE IF EXISTS own%1$d; CREATE TABLE made%1$d AS SELECT * FROM accounts;
                    ALTER TABLE made%1$d ADD COLUMN note VARCHAR DEFAULT 'x'; ALTER TABLE made%1$d RENAME TO own%1$d
                    """.formatted(id));
            case 3 -> run(statement, "CREATE OR REPLACE TEMP TABLE mine AS SELECT * FROM blocks WHERE clerk = " + id);
            case 4 -> run(statement, "BEGIN; DELETE FROM blocks; UPDATE accounts SET balance = 1; ROLLBACK");
            case 5 -> run(statement, "CHECKPOINT");
            case 6 -> transact(statement, """
                    CREATE TEMP TABLE totals AS SELECT account, sum(amount) AS amount FROM entries GROUP BY 1;
                    DELETE FROM entries; INSERT INTO entries SELECT * FROM totals; DROP TABLE totals""");
            case 7, 8 -> {
                run(statement, count());
                commits.incrementAndGet();
            }
            default -> transact(statement, transfer());
        }
    }

    private String transfer() {
        int from = 1 + random.nextInt(Bank.ACCOUNTS);
        int to = 1 + random.nextInt(Bank.ACCOUNTS);
        return """
                UPDATE accounts SET balance = balance - 5 WHERE id = %1$d;
                UPDATE accounts SET balance = balance + 5 WHERE id = %2$d;
                INSERT INTO entries VALUES (%1$d, -5), (%2$d, 5)""".formatted(from, to);
    }

    private String count() {
        return "UPDATE tallies SET commits = commits + 1 WHERE clerk = " + id;
    }

    private void transact(Statement statement, String sql) throws SQLException {
        statement.getConnection().setAutoCommit(false);
        run(statement, sql);
        run(statement, count());
        statement.getConnection().commit();
        commits.incrementAndGet();
        statement.getConnection().setAutoCommit(true);
    }
}
