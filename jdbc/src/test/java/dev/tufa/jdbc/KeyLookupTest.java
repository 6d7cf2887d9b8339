package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Repeated lookups of keys that were stored in no order, which come to skip segments by their sieves. */
class KeyLookupTest extends JdbcTestBase {
    private static final int ROWS = 30_000;

    @ParameterizedTest
    @ValueSource(strings = {"backend=heap", "backend=arrow"})
    void findsEveryKeyAndNoOtherWhileTheTableChanges(String settings) throws SQLException {
        try (Connection own = DriverManager.getConnection("jdbc:tufa:;internal.segment_rows=5000;" + settings)) {
            Statement change = own.createStatement();
            change.execute("CREATE TABLE t (n INTEGER, id BIGINT UNIQUE)");
            change.execute("INSERT INTO t SELECT i, nullif(3 * i - 900, 0) FROM range(" + ROWS
                    + ") r(i) ORDER BY md5(i::TEXT)");
            PreparedStatement lookUp = own.prepareStatement("SELECT n FROM t WHERE id = ?");
            for (int id = -902; id < 3000; id++) {
                boolean exists = id % 3 == 0 && id != 0;
                assertThat(find(lookUp, id)).isEqualTo(exists ? List.of(Integer.toString(id / 3 + 300)) : List.of());
            }

            change.execute("UPDATE t SET id = 1 WHERE id = 3; DELETE FROM t WHERE id = 6");

            assertThat(find(lookUp, 1)).containsExactly("301");
            assertThat(find(lookUp, 3)).isEmpty();
            assertThat(find(lookUp, 6)).isEmpty();
            assertThat(lines(change.executeQuery("SELECT n FROM t WHERE id = 9 OR id IS NULL ORDER BY n")))
                    .containsExactly("300", "303");
        }
    }

    private static List<String> find(PreparedStatement lookUp, long id) throws SQLException {
        lookUp.setLong(1, id);
        return lines(lookUp.executeQuery());
    }
}
