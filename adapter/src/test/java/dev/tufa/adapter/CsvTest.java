package dev.tufa.adapter;

import static dev.tufa.adapter.Database.assertFails;
import static dev.tufa.adapter.Database.row;
import static dev.tufa.adapter.Database.rows;
import static dev.tufa.adapter.Database.schema;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static final List<String> FRAGMENTS =
            List.of("a", "bc", " ", "\"", "\"\"", ",", "\n", "\r\n", "\r", "é", "😀", "a longer run of text");

    private final Database db = new Database("arrow", 4);

    @TempDir
    private Path folder;

    @AfterEach
    void checkForLeaks() {
        db.close();
    }

    private String write(byte[] content) {
        try {
            return Files.write(folder.resolve("f.csv"), content).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String write(String content) {
        return write(content.getBytes(StandardCharsets.UTF_8));
    }

    private List<List<Object>> copy(String content, Map<String, String> options, Type... types) {
        return db.scan(db.find(write(content), options, schema(types)));
    }

    private FileSet describe(String path) {
        return db.find(path, Map.of(), null);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 50, 61_440})
    void rangesGiveBackWhatWasWritten(int segmentRows) {
        Random random = new Random(segmentRows);
        try (Database reader = new Database("heap", segmentRows)) {
            for (int round = 0; round < 24; round++) {
                int width = 1 + round % 3;
                String lineBreak = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
                int count = random.nextInt(Math.min(100 * segmentRows, 4000));
                List<List<Object>> rows = rows(0, count, i -> randomRow(random, width));
                boolean header = random.nextBoolean();
                StringBuilder content = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
                content.append(header ? "\"a\nheader\"" + lineBreak : "");
                rows.forEach(cells -> content.append(spell(cells, random)).append(lineBreak));
                if (width > 1 && count > 0 && random.nextBoolean()) {
                    content.setLength(content.length() - lineBreak.length());
                }
                Schema schema = schema(Collections.nCopies(width, Type.VARCHAR).toArray(Type[]::new));
                FileSet source = db.find(
                        write(content.toString()), Map.of("header", "" + header, "skip_empty_rows", "false"), schema);
                assertThat(reader.scan(source)).isEqualTo(rows);
            }
        }
    }

    private static List<Object> randomRow(Random random, int width) {
        List<Object> cells = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            StringBuilder text = new StringBuilder();
            for (int i = random.nextInt(4); i > 0; i--) {
                text.append(FRAGMENTS.get(random.nextInt(FRAGMENTS.size())));
            }
            cells.add(random.nextInt(8) == 0 ? null : text.toString());
        }
        return cells;
    }

    /** Quotes what must be quoted and some of the rest, so that quotes also turn up inside unquoted fields. */
    private static String spell(List<Object> cells, Random random) {
        StringJoiner line = new StringJoiner(",");
        for (Object cell : cells) {
            if (cell instanceof String text) {
                boolean quote = text.matches("(?s)|\".*|.*[,\r\n].*") || random.nextInt(4) == 0;
                line.add(quote ? '"' + text.replace("\"", "\"\"") + '"' : text);
            } else {
                line.add("");
            }
        }
        return line.toString();
    }

    @Test
    void copyTakesOptionsAndOneTrailingDelimiter() {
        Map<String, String> options = Map.of("Delimiter", "|", "quote", "'", "NULL", "NA");
        assertThat(copy("1|'a|b'|\n\nNA||\n3|'NA'\n4|NA|", options, Type.INTEGER, Type.VARCHAR))
                .containsExactly(row(1L, "a|b"), row(null, ""), row(3L, "NA"), row(4L, null));
        assertFails(SqlState.BAD_FILE_FORMAT, () -> copy("1|a||", options, Type.INTEGER, Type.VARCHAR), "found 4");
    }

    @Test
    void wideDecimalsMixWithNarrowOnesAndNulls() {
        BigInteger wide = BigInteger.TEN.pow(30).negate();
        assertThat(copy("-1\n" + wide + "\n\n-2\n", Map.of(), Type.decimal(38, 0)))
                .containsExactly(
                        row(BigInteger.valueOf(-1)), row(wide), row((Object) null), row(BigInteger.valueOf(-2)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    1.75,x | INVALID_TEXT_REPRESENTATION | , column "c0": invalid input syntax for type INTEGER: "1.75"
                    3000000000,x | NUMERIC_OUT_OF_RANGE | , column "c0": value "3000000000"
                    1,seven77 | STRING_TOO_LONG | , column "c1": value "seven77"
                    ,x | NOT_NULL_VIOLATION | , column "c0"
                    1 | BAD_FILE_FORMAT | : expected 2 fields but found 1
                    1,x,y | BAD_FILE_FORMAT | : expected 2 fields but found 3
                    1,"x"y | BAD_FILE_FORMAT | : a quoted field
                    1,"x | BAD_FILE_FORMAT | : a quoted field
                    """)
    void errorsGiveTheLineOfTheFile(String bad, SqlState state, String detail) {
        String content = "a,b\r\n" + "1,\"t\r\nwo\"\r\n".repeat(50) + bad + "\r\n" + "2,z\r\n".repeat(20);
        assertFails(
                state,
                () -> copy(content, Map.of("header", "true"), Type.INTEGER.notNull(), Type.varchar(6)),
                "f.csv', line 102" + detail);
    }

    @Test
    void invalidUtf8IsAnErrorEvenIfTheNextFieldWouldCompleteIt() {
        String path = write(new byte[] {'a', ',', 'b', '\n', (byte) 0xC3, ',', (byte) 0xA9, '\n'});
        assertFails(SqlState.INVALID_ENCODING, () -> describe(path), "line 2");
        assertFails(
                SqlState.INVALID_ENCODING,
                () -> db.scan(db.find(path, Map.of(), schema(Type.VARCHAR, Type.VARCHAR))),
                "line 2, column \"c0\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    1          | -9223372036854775808        | BIGINT
                    1          | 9223372036854775808         | DECIMAL(38,0)
                    1          | 1234567890123456789012345678901234567890 | VARCHAR
                    100        | 1.75                        | DECIMAL(18,2)
                    0.5        | 12345678901234567891        | DECIMAL(38,1)
                    1          | 0.30000000000000004         | DOUBLE
                    1          | 0.30000000000000001         | DECIMAL(18,17)
                    1.5        | -2.5E-7                     | DOUBLE
                    1.5        | 1.2345678901234567e-20      | DOUBLE
                    1.5        | NaN                         | DOUBLE
                    Nan        | inf                         | VARCHAR
                    1e3        | 9007199254740993            | VARCHAR
                    1          | 1e999                       | VARCHAR
                    90210      | 02134                       | VARCHAR
                    1          | +4930123                    | VARCHAR
                    1          | n/a                         | VARCHAR
                    1          | ""                          | BIGINT
                    true       | FALSE                       | BOOLEAN
                    true       | 1                           | VARCHAR
                    2024-02-28 | 2024-02-29                  | DATE
                    2023-02-28 | 2023-02-29                  | VARCHAR
                    2024-02-28 | 2024-02-29T10:30:00.123456  | TIMESTAMP
                    2024-02-28 | 2024-02-29 10:30:00.1234567 | VARCHAR
                    2024-02-28 | 2024-02-29 10:30:00+02      | VARCHAR
                    """)
    void theLastRowHasItsSayInTheType(String usual, String last, String type) {
        FileSet source = describe(write("id,v\n" + ("1," + usual + "\n2,\n").repeat(60) + "3," + last));
        assertThat(source.schema().type(1).sqlName()).isEqualTo(type);
        assertThat(source.open(db.fileContext()).statistics().rows()).isEqualTo(121);
        assertThat(db.scan(source)).hasSize(121);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
                    a;b/1,5;x/2,5;y   ! a b                     ! 2
                    a\tb,c/x\ty,z     ! a b,c                   ! 1
                    "a|b",c/"1|2",3   ! a|b c                   ! 1
                    1|x/2|y           ! column0 column1         ! 2
                    1,a/2,b/x,c       ! column0 column1         ! 3
                    02134,5/90210,6   ! column0 column1         ! 2
                    true,a/false,b    ! column0 column1         ! 2
                    year,2024/2020,5  ! year 2024               ! 1
                    //,a,A/1,2,3//    ! column0 a A_1           ! 1
                    name/x y//z       ! name                    ! 3
                    a,b               ! a b                     ! 0
                    ''                ! column0                 ! 0
                    """)
    void findsTheDelimiterAndTheHeader(String lines, String names, int rows) {
        FileSet file = describe(write(lines.replace('/', '\n')));
        assertThat(String.join(" ", file.schema().names())).isEqualTo(names);
        assertThat(db.scan(file)).hasSize(rows);
    }

    @Test
    void spacesAroundNumbersAndLinesOfSpacesAreIgnored() {
        FileSet file = describe(write(" \nid, day, name, price\n1, 2025-01-02, a, 4.25 \n   \n2, 2025-01-03, b, 1\n"));
        assertThat(file.schema().types().stream().map(Type::sqlName))
                .containsExactly("BIGINT", "DATE", "VARCHAR", "DECIMAL(18,2)");
        assertThat(db.scan(file).stream().map(row -> row.get(2) + "/" + row.get(3)))
                .containsExactly("a/425", "b/100");
        assertThat(copy("  \n", Map.of(), Type.VARCHAR)).containsExactly(List.of("  "));
    }

    @Test
    void aSourceKnowsWhenItsFileHasChanged() throws IOException {
        FileSet source = describe(write("a\n1\n"));
        assertThat(source.isCurrent(new Cancellation())).isTrue();
        Path path = Path.of(write("a\nx\n"));
        Files.setLastModifiedTime(path, FileTime.fromMillis(0));
        assertThat(source.isCurrent(new Cancellation())).isFalse();
        Files.delete(path);
        assertThat(source.isCurrent(new Cancellation())).isFalse();
    }

    @Test
    void badPathsAndOptionsAreNamed() {
        assertFails(SqlState.UNDEFINED_FILE, () -> describe(folder + "/none.csv"), "none.csv' does not exist");
        assertFails(SqlState.UNDEFINED_FILE, () -> describe(folder + "/none/f.csv"), "there is no folder");
        assertFails(SqlState.WRONG_OBJECT_TYPE, () -> describe(folder.toString()), "is a folder");
        assertFails(
                SqlState.SYNTAX_ERROR,
                () -> copy("", Map.of("delimeter", ";")),
                "delimeter",
                "delimiter, encoding, escape");
        assertFails(SqlState.INVALID_PARAMETER_VALUE, () -> copy("", Map.of("delimiter", "||")), "'||'");
        assertFails(SqlState.INVALID_PARAMETER_VALUE, () -> copy("", Map.of("quote", ",")), "differ");
    }
}
