package dev.tufa.adapter.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads Arrow's integration files, and compares every column with the answer that comes with them. */
@EnabledIfEnvironmentVariable(named = "TUFA_FORMAT_FILES", matches = ".+")
class PublishedCasesTest {
    private static final String ANSWER = ".json.gz";
    private static final Map<String, Long> NANOS =
            Map.of("SECOND", 1_000_000_000L, "MILLISECOND", 1_000_000L, "MICROSECOND", 1000L, "NANOSECOND", 1L);

    private final Map<Long, JsonNode> dictionaries = new HashMap<>();

    /** What the expected values of the column at hand have shown. */
    private boolean isInexact;

    private boolean overflows;

    static List<Path> answers() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(System.getenv("TUFA_FORMAT_FILES"), "arrow"))) {
            return files.filter(file -> file.toString().endsWith(ANSWER))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("answers")
    void everyColumnHasItsValuesOrIsRefused(Path answer) throws IOException {
        JsonNode json;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(answer))) {
            json = new ObjectMapper().readTree(in);
        }
        json.path("dictionaries")
                .forEach(entry -> dictionaries.put(entry.get("id").asLong(), entry.at("/data/columns/0")));
        JsonNode fields = json.at("/schema/fields");
        for (String extension : List.of(".arrow_file", ".stream")) {
            Path file = Path.of(answer.toString().replace(ANSWER, extension));
            assertThat(IpcFiles.open(file, false).schema().size()).isEqualTo(fields.size());
            for (int column = 0; column < fields.size(); column++) {
                check(file, column, fields.get(column), json.get("batches"));
            }
        }
    }

    private void check(Path file, int column, JsonNode field, JsonNode batches) {
        String kind = field.at("/type/name").asText();
        if (kind.equals("union") || field.at("/type/precision").asInt() > Type.MAX_PRECISION) {
            assertFails(file, column, false, SqlState.FEATURE_NOT_SUPPORTED, "the Arrow type " + kind);
            return;
        }
        isInexact = false;
        overflows = false;
        List<Object> expected = new ArrayList<>();
        for (JsonNode batch : batches) {
            for (int row = 0; row < batch.get("count").asInt(); row++) {
                expected.add(cell(field, batch.get("columns").get(column), row));
            }
        }
        if (overflows) {
            assertFails(file, column, true, SqlState.DATETIME_OVERFLOW, "out of range");
            return;
        } else if (isInexact) {
            assertFails(file, column, false, SqlState.DATETIME_OVERFLOW, "truncate_times");
        }
        for (Tuning tuning : List.of(IpcFiles.TINY, Tuning.DEFAULT)) {
            assertThat(IpcFiles.read(IpcFiles.open(file, isInexact), List.of(column), tuning, !kind.equals("decimal")))
                    .as("%s of %s", field.get("name"), file)
                    .map(row -> row.get(0))
                    .isEqualTo(expected);
        }
    }

    private static void assertFails(Path file, int column, boolean truncateTimes, SqlState state, String message) {
        assertThatThrownBy(
                        () -> IpcFiles.read(IpcFiles.open(file, truncateTimes), List.of(column), Tuning.DEFAULT, true))
                .isInstanceOfSatisfying(
                        TufaException.class, e -> assertThat(e.state()).isEqualTo(state))
                .hasMessageContainingAll(file.toString(), message);
    }

    private Object cell(JsonNode field, JsonNode array, int row) {
        if (!field.has("dictionary") || !isValid(array, row)) {
            return plainCell(field, array, row);
        }
        return plainCell(field, dictionaries.get(field.at("/dictionary/id").asLong()), number(array, "DATA", row));
    }

    private Object plainCell(JsonNode field, JsonNode array, int row) {
        if (!isValid(array, row)) {
            return null;
        }
        JsonNode type = field.get("type");
        JsonNode data = array.path("DATA").path(row);
        return switch (type.get("name").asText()) {
            case "null" -> null;
            case "bool" -> data.asBoolean();
            case "int" ->
                type.get("bitWidth").asInt() == 64 && !type.get("isSigned").asBoolean()
                        ? new BigInteger(data.asText())
                        : (Object) Long.valueOf(data.asText());
            case "floatingpoint" ->
                type.get("precision").asText().equals("SINGLE") ? (double) (float) data.asDouble() : data.asDouble();
            case "decimal" ->
                new BigDecimal(new BigInteger(data.asText()), type.get("scale").asInt());
            case "utf8", "largeutf8" -> data.asText();
            case "binary", "largebinary", "fixedsizebinary" ->
                bytes(field, HexFormat.of().parseHex(data.asText()));
            case "utf8view", "binaryview" -> view(type, array, row);
            case "date" -> type.get("unit").asText().equals("DAY") ? data.asLong() : scale(data, 1, 86_400_000, false);
            case "time", "timestamp" -> scale(data, NANOS.get(type.get("unit").asText()), 1000, false);
            case "duration" ->
                interval(0, 0, scale(data, NANOS.get(type.get("unit").asText()), 1000, true));
            case "interval" ->
                data.isObject()
                        ? interval(
                                data.path("months").asInt(),
                                data.get("days").asInt(),
                                data.has("nanoseconds")
                                        ? scale(data.get("nanoseconds"), 1, 1000, true)
                                        : 1000 * data.get("milliseconds").asLong())
                        : interval(data.asInt(), 0, 0);
            default -> nested(field, array, row);
        };
    }

    private Object nested(JsonNode field, JsonNode array, int row) {
        int size = field.at("/type/listSize").asInt();
        return switch (field.at("/type/name").asText()) {
            case "list", "largelist", "map" ->
                items(field, array, number(array, "OFFSET", row), number(array, "OFFSET", row + 1));
            case "listview", "largelistview" ->
                items(
                        field,
                        array,
                        number(array, "OFFSET", row),
                        number(array, "OFFSET", row) + number(array, "SIZE", row));
            case "fixedsizelist" -> items(field, array, row * size, (row + 1) * size);
            case "struct" ->
                IntStream.range(0, field.get("children").size())
                        .mapToObj(i -> child(field, array, i, row))
                        .toList();
            case "runendencoded" -> {
                int run = 0;
                while (number(array.at("/children/0"), "DATA", run) <= row) {
                    run++;
                }
                yield child(field, array, 1, run);
            }
            default -> throw new AssertionError("no answer for " + field);
        };
    }

    private List<Object> items(JsonNode field, JsonNode array, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(item -> child(field, array, 0, item))
                .toList();
    }

    private Object child(JsonNode field, JsonNode array, int index, int row) {
        return cell(field.get("children").get(index), array.get("children").get(index), row);
    }

    private static Object view(JsonNode type, JsonNode array, int row) {
        boolean isText = type.get("name").asText().equals("utf8view");
        JsonNode view = array.get("VIEWS").get(row);
        if (view.has("INLINED") && isText) {
            return view.get("INLINED").asText();
        }
        int start = view.path("OFFSET").asInt();
        int end = start + view.get("SIZE").asInt();
        JsonNode hex = view.has("INLINED")
                ? view.get("INLINED")
                : array.get("VARIADIC_DATA_BUFFERS")
                        .get(view.get("BUFFER_INDEX").asInt());
        byte[] bytes = HexFormat.of().parseHex(hex.asText());
        return isText ? Utf8.decode(bytes, start, end) : Binary.copyOf(bytes, start, end);
    }

    private static Object bytes(JsonNode field, byte[] bytes) {
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return field.path("metadata").toString().contains("arrow.uuid")
                ? new java.util.UUID(halves.getLong(), halves.getLong())
                : Binary.copyOf(bytes, 0, bytes.length);
    }

    private long scale(JsonNode stored, long factor, long divisor, boolean towardsZero) {
        BigDecimal product = new BigDecimal(stored.asText()).multiply(BigDecimal.valueOf(factor));
        BigDecimal by = BigDecimal.valueOf(divisor);
        BigInteger result = product.divide(by, 0, towardsZero ? RoundingMode.DOWN : RoundingMode.FLOOR)
                .toBigInteger();
        isInexact |= product.remainder(by).signum() != 0;
        overflows |= result.bitLength() >= Long.SIZE;
        return result.longValue();
    }

    /** An interval's whole length, with months of 30 days, must fit 64 bits of microseconds. */
    private Interval interval(int months, int days, long micros) {
        BigInteger length = BigInteger.valueOf(30L * months + days)
                .multiply(BigInteger.valueOf(Dates.MICROS_PER_DAY))
                .add(BigInteger.valueOf(micros));
        overflows |= length.bitLength() >= Long.SIZE;
        return overflows ? null : new Interval(months, days, micros);
    }

    private static boolean isValid(JsonNode array, int row) {
        return array.path("VALIDITY").path(row).asInt(1) == 1;
    }

    private static int number(JsonNode array, String buffer, int index) {
        return array.get(buffer).get(index).asInt();
    }
}
