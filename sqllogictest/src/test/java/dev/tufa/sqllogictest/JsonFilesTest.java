package dev.tufa.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jackson says which files are JSON and what they hold, and DuckDB reads what we write. */
final class JsonFilesTest {
    private static final int ROUNDS = Integer.getInteger("tufa.fuzz.rounds", 60);
    private static final ObjectMapper JACKSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /** Ranges and samples of 192 bytes, so that most guesses are wrong and most records cross a boundary. */
    private final Connection tiny =
            DriverManager.getConnection("jdbc:tufa:;threads=3;internal.batch_rows=2;internal.segment_rows=3");

    private final Connection usual = DriverManager.getConnection("jdbc:tufa:");
    private int files;

    @TempDir
    Path folder;

    JsonFilesTest() throws SQLException {}

    @AfterEach
    void close() throws SQLException {
        tiny.close();
        usual.close();
    }

    private static String document(int seed, int records) {
        boolean isArray = seed % 3 == 1;
        RandomJson json = new RandomJson(seed, seed % 3 == 0);
        return IntStream.range(0, records)
                .mapToObj(i -> json.record(seed))
                .collect(Collectors.joining(isArray ? "," : "\n", isArray ? "[" : "", isArray ? "]" : ""));
    }

    @Test
    void noValueIsChangedOrLost() throws Exception {
        for (int seed = 0; seed < ROUNDS; seed++) {
            String text = document(seed, 40);
            assertSameRecords(parse(text), reexport(tiny, write(text)), text);
        }
    }

    @Test
    void recordsMayCrossOrOutgrowTheBuffer() throws Exception {
        String large = "{\"id\": \"" + "é\\n".repeat(300_000) + "\"}";
        for (int seed = 0; seed < 3; seed++) {
            String part = document(seed, 3000);
            String text = seed == 1
                    ? part.substring(0, part.length() - 1) + "," + large + "," + part.substring(1)
                    : part + "\n" + large + "\n" + part;
            Path packed = folder.resolve(seed + ".json.gz");
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
                out.write(text.getBytes(StandardCharsets.UTF_8));
            }
            assertSameRecords(parse(text), reexport(usual, seed == 2 ? packed : write(text)), "seed " + seed);
        }
    }

    @Test
    void aDamagedFileIsReadOnlyIfItIsStillJson() throws Exception {
        Random random = new Random(5);
        int refused = 0;
        for (int seed = 0; seed < 6 * ROUNDS; seed++) {
            StringBuilder text = new StringBuilder(document(seed, 6).replaceAll("😀|\\\\ud...", ""));
            int at = 1 + random.nextInt(text.length() - 1);
            String marks = "{}[]\",:\\ \n0-.e\1n";
            switch (random.nextInt(4)) {
                case 0 -> text.setLength(at);
                case 1 -> text.deleteCharAt(at);
                case 2 -> text.insert(at, marks.charAt(random.nextInt(marks.length())));
                default -> text.setCharAt(at, marks.charAt(random.nextInt(marks.length())));
            }
            Path file = write(text.toString());
            List<JsonNode> expected;
            try {
                expected = parse(text.toString());
            } catch (IOException malformed) {
                assertFails(tiny, file, "22P04", "line ");
                refused++;
                continue;
            }
            assertSameRecords(expected, reexport(tiny, file), text.toString());
        }
        assertThat(refused).isBetween(2 * ROUNDS, 5 * ROUNDS);
    }

    @Test
    void depthNeedsNoStack() throws Exception {
        String deep = "[".repeat(200_000) + "]".repeat(200_000);
        Path file = write("{\"a\": " + deep + "}");
        // The first 31 levels are arrays.
        assertThat(query(usual, "SELECT length(a" + "[1]".repeat(31) + ") FROM '" + file + "'"))
                .containsExactly(String.valueOf(deep.length() - 2 * 31));
        assertFails(usual, write("{\"a\": " + "[".repeat(200_000)), "22P04", "line 1");
    }

    @Test
    void manyKeysMakeMaps() throws Exception {
        String wide = IntStream.range(0, 5000)
                .mapToObj(i -> "\"k%d\": {\"n\": %d}".formatted(i, i))
                .collect(Collectors.joining(",", "{", "}"));
        assertThat(query(usual, "SELECT \"json\"['k4999'].n FROM '" + write(wide) + "'"))
                .containsExactly("4999");
        // Few keys in any one place, but 125,000 places.
        String bushy = IntStream.range(0, 125_000)
                .mapToObj(i -> "{\"a%d\": {\"b%d\": {\"c%d\": %d}}}".formatted(i / 2500, i / 50 % 50, i % 50, i))
                .collect(Collectors.joining("\n"));
        assertThat(query(usual, "SELECT max(a49['b49']['c49']) FROM '" + write(bushy) + "'"))
                .containsExactly("124999");
    }

    @Test
    void otherEncodingsAreRefused() throws Exception {
        String text = "{\"a\": \"x\"}\n".repeat(100) + "{\"a\": \"é\"}";
        Path latin = Files.writeString(folder.resolve("latin.json"), text, StandardCharsets.ISO_8859_1);
        assertFails(tiny, latin, "22021", "line 101: the text is not valid UTF-8");
        Path wide = Files.writeString(folder.resolve("wide.json"), text, StandardCharsets.UTF_16);
        assertFails(tiny, wide, "22021", "line 1: the text is not valid UTF-8");
    }

    @Test
    void duckDbReadsWhatWeWrite() throws Exception {
        String rows = """
                SELECT i, i % 2 = 0 AS even, (i / 8.0)::DOUBLE AS ratio, 'é"\\' || chr(10) || i AS note,
                       DATE '2024-01-01' + i::INTEGER AS day, TIMESTAMP '2024-01-01' + i * INTERVAL '0.25 s' AS moment,
                       TIMESTAMPTZ '2024-01-01 00:00Z' + i * INTERVAL '0.25 s' AS instant,
                       [i, NULL] AS list, {'x': i, 'y': CASE WHEN i > 1 THEN 'a' END} AS point
                FROM generate_series(1, 10000) AS t(i)""";
        try (Connection duckDb = Databases.openDuckDb()) {
            for (boolean asArray : List.of(false, true)) {
                Path file = folder.resolve(asArray + ".json");
                Databases.execute(usual, "COPY (%s) TO '%s' (ARRAY %s)".formatted(rows, file, asArray));
                assertThat(query(duckDb, "SELECT count(*) FROM '%s'".formatted(file)))
                        .containsExactly("10000");
                assertThat(query(duckDb, "SELECT count(*) FROM (%s EXCEPT FROM '%s')".formatted(rows, file)))
                        .containsExactly("0");
            }
        }
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve(files++ + ".json"), text);
    }

    private static List<JsonNode> parse(String text) throws IOException {
        List<JsonNode> values = new ArrayList<>();
        try (JsonParser parser = JACKSON.createParser(text)) {
            while (parser.nextToken() != null) {
                values.add(JACKSON.readTree(parser));
            }
        }
        return values.size() == 1 && values.get(0).isArray() ? Lists.newArrayList(values.get(0)) : values;
    }

    /** Returns the rows that Tufa reads from a file, as it writes them. */
    private List<JsonNode> reexport(Connection connection, Path file) throws SQLException, IOException {
        Path copy = folder.resolve("copy.jsonl");
        Databases.execute(connection, "COPY (SELECT * FROM %s) TO '%s'".formatted(source(file), copy));
        return parse(Files.readString(copy));
    }

    private static String source(Path file) {
        return "read_json('%s', repeated_keys = 'last')".formatted(file);
    }

    private static void assertSameRecords(List<JsonNode> expected, List<JsonNode> rows, String text)
            throws IOException {
        assertThat(rows.size()).as(text).isEqualTo(expected.size());
        for (int i = 0; i < rows.size(); i++) {
            JsonNode row = rows.get(i);
            assertThat(isSame(expected.get(i), row.has("json") ? row.get("json") : row))
                    .withFailMessage(() -> row + " is no record of " + text)
                    .isTrue();
        }
    }

    /** A missing key is the same as null, a number counts by its value, and a value may have become its JSON text. */
    private static boolean isSame(JsonNode expected, JsonNode actual) throws IOException {
        if (expected.isNull() || expected.isMissingNode()) {
            return actual.isNull() || actual.isMissingNode();
        } else if (actual.isTextual() && !expected.isTextual()) {
            return expected.equals(JACKSON.readTree(actual.asText()));
        } else if (expected.isNumber() && actual.isNumber()) {
            return expected.decimalValue().compareTo(actual.decimalValue()) == 0;
        } else if (!expected.isContainerNode() || expected.getNodeType() != actual.getNodeType()) {
            return expected.equals(actual);
        }
        boolean same = expected.isObject() || expected.size() == actual.size();
        for (int i = 0; expected.isArray() && i < expected.size(); i++) {
            same &= isSame(expected.get(i), actual.path(i));
        }
        for (String key : Lists.newArrayList(Iterators.concat(expected.fieldNames(), actual.fieldNames()))) {
            same &= isSame(expected.path(key), actual.path(key));
        }
        return same;
    }

    private static void assertFails(Connection connection, Path file, String state, String message) {
        assertThatThrownBy(() -> query(connection, "SELECT count(*) FROM " + source(file)), "%s", file)
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state))
                .hasMessageContainingAll(file.toString(), message)
                .hasMessageNotContainingAny("Feature", "Source:");
    }

    private static List<String> query(Connection connection, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
