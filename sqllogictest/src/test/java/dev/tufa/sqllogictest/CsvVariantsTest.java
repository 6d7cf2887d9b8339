package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import com.google.common.collect.ImmutableList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One table, saved as people and their programs save it, always gives the same rows, to a query and to COPY. */
class CsvVariantsTest extends CsvTestBase {
    private static final String CLEAN = """
            id,name,day,seen,paid,amount,zip
            1,Zoë,2024-01-31,2024-01-31 15:05:00,true,1234.50,02134
            2,Bo,2024-02-01,2024-02-01 00:30:00,false,-0.25,10001
            3,,,,,,
            """;
    private static final ImmutableList<String> ROWS = ImmutableList.of(
            "1 | 'Zoë' | 2024-01-31 | 2024-01-31T15:05 | true | 1234.50 | '02134'",
            "2 | 'Bo' | 2024-02-01 | 2024-02-01T00:30 | false | -0.25 | '10001'",
            "3 | null | null | null | null | null | null");
    private static final String ALL = "SELECT id, name, day, seen, paid, amount, zip FROM ";
    private static final String TABLE = "CREATE TABLE t (id INTEGER NOT NULL, name VARCHAR, day DATE, seen TIMESTAMP,"
            + " paid BOOLEAN, amount DECIMAL(8,2), zip VARCHAR)";
    private static final String DATE = "(\\d{4})-(\\d\\d)-(\\d\\d)";

    static Stream<Named<String>> variants() {
        String semicolons = CLEAN.replace(',', ';');
        String commas = semicolons.replace('.', ',');
        return Stream.of(
                named("clean", CLEAN),
                named("byte order mark", "\uFEFF" + CLEAN),
                named("CRLF", CLEAN.replace("\n", "\r\n")),
                named("CR", CLEAN.replace('\n', '\r')),
                named("mixed line ends", CLEAN.replaceFirst("\n", "\r\n")),
                named("no last line end", CLEAN.strip()),
                named("semicolons", semicolons),
                named("tabs", CLEAN.replace(',', '\t')),
                named("bars", CLEAN.replace(',', '|')),
                named("decimal commas", commas),
                named("thousands points", commas.replace("1234", "1.234")),
                named("thousands spaces", commas.replace("1234", "1\u00a0234")),
                named("thousands commas", CLEAN.replace("1234.50", "\"1,234.50\"")),
                named("typographic minus", CLEAN.replace(",-", ",\u2212")),
                named("negative in brackets", CLEAN.replace("-0.25", "(0.25)")),
                named("trailing minus", CLEAN.replace("-0.25", "0.25-")),
                named("sep line", "\uFEFFsep=;\r\n" + commas),
                named("title", "Payments\n" + CLEAN),
                named("title with a comma", "Payments, 2024\n\n" + commas),
                named("padded title", "Payments,,,,,,\n,,,,,,\n" + CLEAN),
                named("export details", "Exported:,2024-02-14,,,,,\nBy:,Ann,,,,,\n" + CLEAN),
                named("notes", "# Exported: 2024-02-14\n# Source: \"shop\", web\n" + CLEAN),
                named("group names", "Who,,When,,What,,\n" + CLEAN),
                named("blank lines", "\n\n" + CLEAN.replace("\n2", "\n\n  \n2") + "\n\n"),
                named("empty rows", commas.replace("\n2", "\n;;;;;;\n2") + ";;;;;;\n;;;\n"),
                named("empty rows with commas", CLEAN.replace("\n2", "\n,,,,,,\n2") + ",,,,,,\n"),
                named("a space after each comma", CLEAN.replace(",", ", ")),
                named("padded cells", CLEAN.replace(",", "  ,  ").replace("Bo", "\"Bo\"")),
                named("padded names", CLEAN.replace("name,day", "name ,day ")),
                named(
                        "all in quotes",
                        CLEAN.replaceAll("([^,\n]+)", "\"$1\"").replace("\"3\",,,,,,", "3,,\"\",\"\",\"\",\"\",")),
                named("a comma after each row", CLEAN.replace("\n", ",\n")),
                named(
                        "a comma after each row but the header",
                        CLEAN.replace("\n", ",\n").replace("zip,", "zip")),
                named(
                        "capitals",
                        CLEAN.replace("id,name", "ID,Name")
                                .replace("true", "TRUE")
                                .replace("false", "False")),
                named("day first", CLEAN.replaceAll(DATE, "$3/$2/$1")),
                named("dotted dates", commas.replaceAll(DATE, "$3.$2.$1")),
                named("year first", CLEAN.replaceAll(DATE, "$1/$2/$3")),
                named(
                        "month names",
                        CLEAN.replaceAll("2024-01-31", "31 Jan 2024").replaceAll("2024-02-01", "1-FEB-2024")),
                named("T", CLEAN.replace(' ', 'T')),
                named(
                        "month first",
                        CLEAN.replaceAll("2024-0(\\d)-0?(\\d+)", "$1/$2/2024")
                                .replace("15:05:00", "3:05 PM")
                                .replace("00:30:00", "12:30 AM")));
    }

    @ParameterizedTest
    @MethodSource("variants")
    void givesTheSameRows(String content) throws IOException, SQLException {
        write(content);
        assertThat(rows("SELECT * FROM $")).isEqualTo(ROWS);
        assertThat(rows(ALL + "read_csv($, header = true)")).isEqualTo(ROWS);
        run(TABLE + "; COPY t FROM $");
        assertThat(rows("SELECT * FROM t")).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "latin-1", "utf-16", "utf-16le"})
    void anotherEncodingNeedsItsOption(String encoding) throws IOException, SQLException {
        write(".csv", CLEAN.getBytes(encoding.replace("latin-", "latin")));
        assertFails(ALL + "$", "22021", "line ", "option encoding");
        assertThat(rows(ALL + "read_csv($, encoding = '" + encoding + "')")).isEqualTo(ROWS);
        assertFails(ALL + "read_csv($, encoding = 'ascii')", "22021", "not valid US-ASCII");
    }

    @Test
    void gzipIsReadAsAStream() throws IOException, SQLException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(("Payments\n" + CLEAN.strip()).getBytes(StandardCharsets.UTF_8));
        }
        write(".csv.gz", bytes.toByteArray());
        assertThat(rows(ALL + "read_csv($, sample_size = 1)")).isEqualTo(ROWS);
        write(".csv.gz", Arrays.copyOf(bytes.toByteArray(), bytes.size() - 12));
        assertFails(ALL + "$", "XX001", "cut short");
    }

    /** Whatever the damage, a file gives rows or an error that names it. */
    @Test
    void damagedFilesFailCleanly() throws IOException {
        Random random = new Random(1);
        List<String> sound = variants().map(Named::getPayload).toList();
        for (int round = 0; round < 300; round++) {
            byte[] bytes = sound.get(random.nextInt(sound.size())).getBytes(StandardCharsets.UTF_8);
            for (int change = random.nextInt(12); change > 0; change--) {
                bytes[random.nextInt(bytes.length)] = (byte) ",,;\"\"\n\n\r 0.-/:e\0\u00ff".charAt(random.nextInt(17));
            }
            write(".csv", Arrays.copyOf(bytes, random.nextBoolean() ? bytes.length : random.nextInt(bytes.length)));
            String option = List.of("sample_size = 1", "store_rejects = true", "null_padding = true")
                    .get(round % 3);
            try {
                rows("SELECT * FROM read_csv($, " + option + ")");
            } catch (SQLException e) {
                assertThat(e.getSQLState()).as(e.getMessage()).startsWith("22");
                assertThat(e.getMessage()).contains(path + "', line ").doesNotContain("if the file has changed");
            }
        }
    }
}
