package dev.tufa.sqllogictest.process;

import static dev.tufa.sqllogictest.process.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Statement;

/** The tables of the stress test, and what holds of them in every snapshot. */
final class Bank {
    static final int CLERKS = 16;
    static final int ACCOUNTS = 200;
    static final int BLOCK_ROWS = 20_000;

    /** Only its own clerk changes a row of {@code tallies}, so the clerk knows what it must hold. */
    static final String TABLES = """
            CREATE TABLE accounts (id INTEGER PRIMARY KEY, balance BIGINT NOT NULL);
            INSERT INTO accounts SELECT n, 0 FROM generate_series(1, %d) t(n);
            CREATE TABLE tallies (clerk INTEGER PRIMARY KEY, commits INTEGER);
            INSERT INTO tallies SELECT n, 0 FROM generate_series(1, %d) t(n);
            CREATE TABLE entries (account INTEGER, amount BIGINT);
            CREATE TABLE blocks (clerk INTEGER, n INTEGER, label VARCHAR)""".formatted(ACCOUNTS, CLERKS);

    private Bank() {}

    /** Checks that each balance is the sum of its entries, and that each clerk's block is whole or absent. */
    static void audit(Statement statement) throws SQLException {
        assertThat(run(statement, """
                        SELECT count(*), count(DISTINCT id), sum(balance), count(*) FILTER (WHERE balance <> coalesce(total, 0))
                        FROM accounts LEFT JOIN (SELECT account, sum(amount) AS total FROM entries GROUP BY 1) ON id = account""")).containsExactly(ACCOUNTS + " " + ACCOUNTS + " 0 0");
        long sum = (long) BLOCK_ROWS * (BLOCK_ROWS + 1) / 2;
        assertThat(run(statement, """
                        SELECT count(*), sum(n), count(*) FILTER (WHERE label = md5(n::varchar)) FROM blocks
                        GROUP BY clerk""")).allMatch((BLOCK_ROWS + " " + sum + " " + BLOCK_ROWS)::equals);
    }
}
