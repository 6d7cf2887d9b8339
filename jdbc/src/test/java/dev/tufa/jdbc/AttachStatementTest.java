package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The forms of ATTACH and DETACH, and where a password must not appear. */
class AttachStatementTest extends JdbcTestBase {
    private static final String SECRET = "hunter2";

    private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    private Connection remote;

    @BeforeEach
    void createRemote() throws SQLException {
        remote = DriverManager.getConnection(url, "ann", SECRET);
        remote.createStatement()
                .execute("CREATE TABLE t AS SELECT 1 AS a; CREATE VIEW bad AS SELECT 1 / (a - 1) b FROM t");
    }

    @AfterEach
    void dropRemote() throws SQLException {
        remote.close();
    }

    private String attach(String name) {
        return "ATTACH '" + url + "' AS " + name + " (USER 'ann', PASSWORD '" + SECRET + "')";
    }

    private static void assertHidden(SQLException error) {
        assertThat(Throwables.getStackTraceAsString(error)).doesNotContainIgnoringCase(SECRET);
    }

    @Test
    void aNameIsTakenOnce() throws SQLException {
        statement.execute(attach("Db"));
        assertHidden(assertFails("42P04", () -> statement.execute(attach("DB"))));
        statement.execute("ATTACH DATABASE IF NOT EXISTS 'jdbc:none:' AS db (READ_ONLY)");
        for (String schema : List.of("public", "information_schema", "pg_temp")) {
            assertFails("42P06", () -> statement.execute(attach(schema)));
        }
        assertThat(lines(statement.executeQuery("SHOW DATABASES"))).containsExactly("Db");
        statement.execute("DETACH DATABASE db");
        assertFails("3D000", () -> statement.execute("DETACH db"));
        assertFails("42P01", () -> statement.execute("SELECT * FROM db.t"));
        statement.execute("DETACH IF EXISTS db");
    }

    @Test
    void takesParameters() throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement("ATTACH ? AS db (USER ?, PASSWORD ?)")) {
            prepared.setString(1, url);
            prepared.setString(2, "ann");
            prepared.setInt(3, 1);
            assertFails("42804", prepared::execute);
            prepared.setString(3, SECRET);
            prepared.execute();
        }
        assertThat(row("SELECT a FROM db.t").getInt(1)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            08001 | ATTACH 'jdbc:none://ann:hunter2@host/db' AS db
            08001 | ATTACH 'URL' AS db (USER 'bob', PASSWORD 'hunter2')
            08001 | ATTACH 'URL;USER=ann;PASSWORD=hunter2' AS db (PASSWORD 'other')
            08001 | ATTACH 'URL;PASSWORD=hunter2;oops' AS db
            08001 | ATTACH 'URL;USER=ann;PASSWORD=hunter2;INIT=SELECT hunter2' AS db
            08001 | ATTACH 'URL;hunter2=1' AS db (USER 'ann', PASSWORD 'hunter2')
            22023 | ATTACH 'postgres://ann:hunter2@host/db' AS db
            22023 | ATTACH 'URL' AS db (hunter2)
            22023 | ATTACH 'URL' AS db (PASSWORD 'hunter2', PASSWORD 'hunter2')
            22023 | ATTACH 'URL' AS db (PASSWORD 'hunter2', TEXT_COLUMNS 'hunter2')
            0A000 | ATTACH 'jdbc:tufa:;password=hunter2' AS db
            22025 | ATTACH 'URL' AS db (PASSWORD E'hunter2\\u12')
            42601 | ATTACH 'URL' AS db (PASSWORD hunter2)
            42601 | ATTACH 'URL' AS db (PASSWORD "hunter2")
            42601 | ATTACH 'URL' AS db (PASSWORD 'it's hunter2')
            42601 | ATTACH 'URL' AS db (USER 'ann' PASSWORD 'hunter2')
            42601 | ATTACH 'URL;PASSWORD=hunter2'
            42601 | ATTACH 'URL;PASSWORD=hunter2 AS db
            42601 | ATTACH URL;PASSWORD=hunter2 AS db
            42601 | ATTACH db AS 'URL;PASSWORD=hunter2'
            42601 | ATACH 'URL;PASSWORD=hunter2' AS db
            42704 | EXPLAIN ATTACH 'URL;PASSWORD=hunter2' AS db
            42601 | SELECT 1; ATTACH 'URL' AS db (PASSWORD 'hunter2') oops
            42601 | SELECT 1 ATTACH 'URL' AS db (PASSWORD 'hunter2')
            """)
    void noErrorShowsAPassword(String state, String text) {
        String sql = text.replace("URL", url);
        assertHidden(assertFails(state, () -> statement.execute(sql)));
        assertHidden(assertFails(state, () -> connection.prepareStatement(sql).execute()));
    }

    @Test
    void noPlanOrListingShowsAPassword() throws SQLException {
        statement.execute("ATTACH '" + url + ";USER=ann;PASSWORD=" + SECRET + "' AS db; CREATE VIEW v AS TABLE db.t");
        for (String sql : List.of(
                "EXPLAIN SELECT * FROM v",
                "EXPLAIN ANALYZE SELECT * FROM db.t",
                "SHOW DATABASES",
                "TABLE information_schema.schemata",
                "TABLE information_schema.tables",
                "TABLE information_schema.views")) {
            assertThat(String.join("\n", lines(statement.executeQuery(sql))))
                    .contains("db")
                    .doesNotContain(SECRET, "jdbc:");
        }
        SQLException error = assertFails("HV000", () -> row("SELECT * FROM db.bad"));
        assertThat(error.getMessage()).contains("in database \"db\"", "22012");
        assertHidden(error);
    }

    @Test
    void aShortPasswordLeavesTheMessageReadable() {
        assertThat(assertFails("08001", () -> statement.execute("ATTACH '" + url + "' AS db (PASSWORD 'o')"))
                        .getMessage())
                .contains("Wrong user name or password");
    }

    @Test
    void aServerThatNeverAnswersCanBeGivenUpOn() throws IOException, SQLException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            statement.setQueryTimeout(1);
            String sql = "ATTACH 'jdbc:postgresql://127.0.0.1:" + silent.getLocalPort() + "/x' AS db";
            assertFails("57014", () -> statement.execute(sql));
        }
        assertThat(lines(statement.executeQuery("SHOW DATABASES"))).isEmpty();
    }

    @Test
    void theManualsExampleRuns() throws IOException, SQLException {
        remote.createStatement()
                .execute(
                        "CREATE USER report PASSWORD 'secret' ADMIN; CREATE TABLE customers AS SELECT 1 id, 'Ann' name");
        String example = Splitter.onPattern("```(sql)?")
                .splitToList(Files.readString(Path.of("../docs/attach.md")))
                .get(1);
        statement.execute(example.replaceFirst("jdbc:[^']*", url).replace("examples/", "../examples/"));
        assertThat(lines(statement.executeQuery("TABLE customers"))).containsExactly("1 Ann");
    }

    @Test
    void aReadOnlyConnectionReadsButDoesNotAttach() throws SQLException {
        statement.execute(attach("db") + "; SET read_only = true");
        assertThat(row("SELECT a FROM db.t").getInt(1)).isEqualTo(1);
        assertFails("25006", () -> statement.execute(attach("other")));
        assertFails("25006", () -> statement.execute("DETACH db"));
    }
}
