package dev.tufa.jdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tufa.jdbc.internal.connection.Sessions;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PresenterTest {
    private static final String AWKWARD = """
            SELECT * FROM (VALUES (1, 'a|b', 10.50, [1, 2]), (-20, E'x\\n"y"', NULL, NULL), (NULL, '', 0, []))
            AS t(id, note, price, tags)""";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private Connection connection;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:tufa:");
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    @Test
    void aTableHasNumbersOnTheRightAndShowsNull() throws SQLException {
        assertThat(piped(Format.TABLE, AWKWARD)).isEqualTo("""
                +------+--------+-------+-------+
                |   id | note   | price | tags  |
                +------+--------+-------+-------+
                |    1 | a|b    | 10.50 | {1,2} |
                |  -20 | x\\n"y" |  NULL | NULL  |
                | NULL |        |  0.00 | {}    |
                +------+--------+-------+-------+
                """);
        assertThat(err.size()).isZero();
    }

    @Test
    void wideCharactersAlignAndNoValueCommandsTheTerminal() throws SQLException {
        assertThat(piped(Format.TABLE, "SELECT '東京' AS a, chr(27) || '[2J' AS b, 'e' || chr(769) AS c"))
                .contains("| a    | b       | c |\n", "| 東京 | \\x1B[2J | e\u0301 |\n");
    }

    @Test
    void csvTellsNullFromEmptyText() throws SQLException {
        assertThat(piped(Format.CSV, AWKWARD)).isEqualTo("""
                id,note,price,tags
                1,a|b,10.50,"[1, 2]"
                -20,"x
                ""y\""",,
                ,"",0.00,[]
                """);
    }

    @Test
    void controlCharactersAreExactInAPipeAndSpeltOutOnATerminal() throws SQLException {
        String sql = "SELECT chr(27) || '[2J' || chr(155) || chr(9) || 'é' AS a";
        assertThat(piped(Format.CSV, sql)).contains("\033[2J\u009B\té");
        Screen terminal = new Screen(out, err, false, true);
        assertThat(run(terminal, new Presenter.Style(Format.CSV, 4, false), sql))
                .contains("\\x1B[2J\\x9B\té");
        assertThat(run(terminal, new Presenter.Style(Format.JSON, 4, false), sql))
                .containsIgnoringCase("\\u001B[2J\\x9B\\té");
    }

    @Test
    void anErrorSpellsOutTheControlCharactersOfTheValueThatItQuotes() {
        new Screen(out, err, false, false).report(new SQLException("not a number: \033[2J\n\t^", "22018"), true);
        assertThat(err.toString(UTF_8))
                .startsWith("Error: not a number: \\x1B[2J (SQLSTATE 22018)\n\t^")
                .doesNotContain("\033");
    }

    @Test
    void jsonKeepsTypes() throws SQLException {
        assertThat(piped(Format.JSON, AWKWARD)).isEqualTo("""
                [
                {"id":1,"note":"a|b","price":10.50,"tags":[1,2]},
                {"id":-20,"note":"x\\n\\"y\\"","price":null,"tags":null},
                {"id":null,"note":"","price":0.00,"tags":[]}
                ]
                """);
        assertThat(piped(Format.JSON, "SELECT 1 WHERE false")).isEqualToIgnoringWhitespace("[]");
    }

    @Test
    void markdownShowsTextAsText() throws SQLException {
        assertThat(piped(Format.MARKDOWN, "SELECT 7 AS n_1, E'<b>|*\\n_' AS text"))
                .isEqualTo("""
                        | n_1 | text           |
                        |----:|----------------|
                        |   7 | \\<b>\\|\\*<br>\\_ |

                        """);
    }

    @Test
    void pipedOutputIsWholeOverManyPages() throws SQLException {
        List<String> lines = piped(Format.TABLE, "SELECT i FROM range(400000) AS t(i)")
                .lines()
                .toList();
        assertThat(lines).hasSize(400_004);
        assertThat(lines.get(400_002)).isEqualTo("| 399999 |");
    }

    @Test
    void aTerminalShowsBothEndsOfALongResult() throws Exception {
        assertThat(watched(80, 4, "SELECT i FROM range(5000) AS t(i)")).isEqualTo("""
                +------+
                |    i |
                +------+
                |    0 |
                |    1 |
                |    … |
                | 4998 |
                | 4999 |
                +------+
                """);
        assertThat(err.toString(UTF_8)).contains("Showing 4 rows;").containsPattern("5,000 rows \\(\\d+\\.\\d{3} s\\)");
        assertThat(watched(80, 4, "SELECT * FROM range(4)")).doesNotContain("…");
        assertThat(watched(80, 0, "SELECT * FROM range(100)")).hasLineCount(104);
    }

    @Test
    void aNarrowTerminalCutsTextsAndColumnsButNoNumber() throws Exception {
        String sql = "SELECT 123456789012345 AS n, repeat('東', 50) AS text, repeat('y', 50) AS more";
        assertThat(watched(34, 4, sql)).contains("| 123456789012345 | 東東東東東…  |\n");
        assertThat(err.toString(UTF_8)).contains("2 of 3 columns");
    }

    @Test
    void aPlanIsATreeWithItsMeasurementsInColumns() throws SQLException {
        piped(Format.TABLE, "CREATE TABLE t AS SELECT * FROM range(3000) AS r(i)");
        String sql = "SELECT i FROM t WHERE i < 1200 UNION ALL SELECT i FROM t";
        assertThat(piped(Format.TABLE, "/* why */ explain " + sql).lines())
                .startsWith("UnionAll")
                .anyMatch(line -> line.startsWith("├ Filter"))
                .anyMatch(line -> line.startsWith("│ └ Scan"))
                .anyMatch(line -> line.startsWith("└ Scan"));
        assertThat(piped(Format.TABLE, "EXPLAIN ANALYZE " + sql))
                .containsPattern("^ rows +time +memory +operator\n4,200 +[\\d.]+ms +\\d+KB +UnionAll\n1,200 ")
                .contains("Total time");
    }

    @Test
    void aStatementThatFailsAtOncePrintsNothing() {
        assertThatExceptionOfType(SQLException.class)
                .isThrownBy(() -> piped(Format.CSV, "SELECT 1 / i FROM range(3) AS t(i)"))
                .matches(e -> e.getSQLState().equals("22012"));
        assertThat(out.size()).isZero();
    }

    private String piped(Format format, String sql) throws SQLException {
        return run(new Screen(out, err, false, false), new Presenter.Style(format, 4, false), sql);
    }

    private String watched(int width, int maxRows, String sql) throws Exception {
        Screen screen = new Screen(out, err, true, true);
        try (Terminal terminal = new DumbTerminal(InputStream.nullInputStream(), out)) {
            terminal.setSize(new Size(width, 24));
            screen.use(terminal);
            return run(screen, new Presenter.Style(Format.TABLE, maxRows, false), sql);
        }
    }

    private String run(Screen screen, Presenter.Style style, String sql) throws SQLException {
        out.reset();
        new Presenter(screen).run(Sessions.of(connection), sql, style);
        return out.toString(UTF_8);
    }
}
