package dev.tufa.jdbc;

import static java.sql.ResultSet.CONCUR_READ_ONLY;
import static java.sql.ResultSet.TYPE_SCROLL_INSENSITIVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.jdbc.api.TufaConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScrollingTest extends JdbcTestBase {
    private static Statement scrolling(Connection to) throws SQLException {
        return to.createStatement(TYPE_SCROLL_INSENSITIVE, CONCUR_READ_ONLY);
    }

    /** H2 says what each move does, at both ends too. */
    @ParameterizedTest
    @CsvSource({"0, 0", "1, 0", "10, 0", "10, 6", "10, 7"})
    void movesAsH2Does(int rowCount, int maxRows) throws SQLException {
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:");
                Connection tufa = DriverManager.getConnection("jdbc:tufa:;internal.batch_rows=3")) {
            assertThat(walk(tufa, "SELECT * FROM generate_series(1, " + rowCount + ")", maxRows))
                    .isEqualTo(walk(h2, "SELECT * FROM system_range(1, " + rowCount + ")", maxRows));
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 1", "6, 0, 6", "7, 0, 7", "10, 6, 6", "10, 7, 7"})
    void forwardResultKnowsItsLastRow(int rowCount, int maxRows, int last) throws SQLException {
        try (Connection tufa = DriverManager.getConnection("jdbc:tufa:;internal.batch_rows=3")) {
            Statement query = tufa.createStatement();
            query.setMaxRows(maxRows);
            ResultSet rows = query.executeQuery("SELECT 'n' || i FROM generate_series(1, " + rowCount + ") t(i)");
            assertThat(rows.isLast()).isFalse();
            for (int row = 1; row <= last; row++) {
                assertThat(first(rows).isLast()).isEqualTo(row == last);
                assertThat(rows.getString(1)).isEqualTo("n" + row);
            }
            assertThat(rows.next() || rows.isLast()).isFalse();
        }
    }

    private static List<String> walk(Connection to, String sql, int maxRows) throws SQLException {
        Statement query = scrolling(to);
        query.setMaxRows(maxRows);
        ResultSet rows = query.executeQuery(sql);
        Random random = new Random(1);
        List<String> steps = new ArrayList<>();
        for (int step = 0; step < 500; step++) {
            int move = random.nextInt(8);
            int number = random.nextInt(25) - 12;
            boolean onRow = move(rows, move, number);
            steps.add(move + " " + number + ": " + (onRow ? rows.getInt(1) : "none") + " "
                    + List.of(rows.getRow(), rows.isBeforeFirst(), rows.isFirst(), rows.isLast(), rows.isAfterLast()));
        }
        return steps;
    }

    private static boolean move(ResultSet rows, int move, int number) throws SQLException {
        if (move == 0) {
            rows.beforeFirst();
        } else if (move == 1) {
            rows.afterLast();
        }
        return switch (move) {
            case 2 -> rows.next();
            case 3 -> rows.previous();
            case 4 -> rows.first();
            case 5 -> rows.last();
            case 6 -> rows.absolute(number);
            case 7 -> rows.relative(number / 3);
            default -> false;
        };
    }

    @Test
    void resultLargerThanMemoryScrollsAndGivesEverythingBack(@TempDir Path temp) throws Exception {
        try (Connection small = DriverManager.getConnection("jdbc:tufa:;memory_limit=8MB;temp_directory=" + temp)) {
            TufaConnection tufa = small.unwrap(TufaConnection.class);
            ResultSet rows = scrolling(small)
                    .executeQuery("SELECT i, md5(i::VARCHAR) || i FROM generate_series(1, 400000) t(i)");
            assertThat(rows.last()).isTrue();
            assertThat(rows.getRow()).isEqualTo(400_000);
            assertThat(tufa.reservedBytes()).isLessThan(1 << 20);
            for (int row : new int[] {1, 399_999, 2049, 2048, 123_456}) {
                assertThat(rows.absolute(row)).isTrue();
                assertThat(rows.getString(2).substring(32)).isEqualTo(Integer.toString(row));
            }
            rows.close();
            assertThat(tufa.reservedBytes()).isZero();
        }
        try (Stream<Path> files = Files.walk(temp)) {
            assertThat(files.filter(Files::isRegularFile)).isEmpty();
        }
    }

    @Test
    @Timeout(20)
    void computesOnlyTheRowsThatAreReached() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(
                "SELECT * FROM generate_series(1, ?)", TYPE_SCROLL_INSENSITIVE, CONCUR_READ_ONLY)) {
            query.setLong(1, Long.MAX_VALUE / 2);
            ResultSet rows = query.executeQuery();
            assertThat(rows.getType()).isEqualTo(TYPE_SCROLL_INSENSITIVE);
            assertThat(rows.absolute(10_000) && rows.relative(-9000)).isTrue();
            assertThat(rows.getLong(1)).isEqualTo(1000);
        }
    }

    @Test
    void failureAheadIsNeverTakenForTheEnd() throws SQLException {
        try (Statement query = scrolling(connection)) {
            ResultSet rows = query.executeQuery("SELECT 1 / (900000 - i) FROM generate_series(1, 900000) t(i)");
            assertFails("22012", rows::last);
            assertFails("22012", rows::afterLast);
        }
    }

    @Test
    void otherKindsOfResultAreRefused() throws SQLException {
        assertFails("24000", row("SELECT 1")::previous);
        assertFails("0A000", () -> connection.createStatement(ResultSet.TYPE_SCROLL_SENSITIVE, CONCUR_READ_ONLY));
        assertFails("0A000", () -> connection.createStatement(TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_UPDATABLE));
    }
}
