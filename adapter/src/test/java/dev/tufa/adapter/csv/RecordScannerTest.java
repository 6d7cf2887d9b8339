package dev.tufa.adapter.csv;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.text.Notation;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the scanner with FastCSV, and scans of ranges with scans of the whole, on random text. */
class RecordScannerTest {
    private static final Dialect STANDARD = new Dialect((byte) ',', (byte) '"', (byte) '"', false);
    private static final ImmutableList<String> PIECES = ImmutableList.of(
            "a", "word of some length", ",", ",", "\n", "\r\n", "\r", "\"", "\"\"", "é", "\t", "\0", "¬");
    private static final String MALFORMED = "<malformed>";

    @TempDir
    private Path folder;

    private CsvText write(String content) throws IOException {
        Path file = Files.writeString(folder.resolve("f.csv"), content);
        return CsvText.of(new InputFile(file.toString()), StandardCharsets.UTF_8);
    }

    private static String noise(Random random, int length, List<String> pieces) {
        return Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
                .limit(length)
                .collect(Collectors.joining());
    }

    /** Adds the records, with a sign in place of each malformed one. */
    private static void scan(RecordScanner opened, List<List<String>> records) {
        try (RecordScanner scanner = opened) {
            for (RecordBlock block = scanner.next(7); block.recordCount() > 0; block = scanner.next(7)) {
                for (int record = 0; record < block.recordCount(); record++) {
                    List<String> fields = new ArrayList<>();
                    for (int column = 0; column < block.width(record); column++) {
                        fields.add(block.text(block.field(record, column)));
                    }
                    records.add(block.isMalformed(record) ? List.of(MALFORMED) : fields);
                }
            }

        } catch (TufaException unclosed) {
            assertThat(unclosed.state()).isEqualTo(SqlState.BAD_FILE_FORMAT);
            records.add(List.of(MALFORMED));
        }
    }

    private static List<List<String>> scanWhole(CsvText text, Dialect dialect) {
        List<List<String>> records = new ArrayList<>();
        scan(new RecordScanner(text, dialect, 0, text.end()), records);
        return records;
    }

    /** Returns the records before the first malformed one, and then a sign of that. */
    private static List<List<String>> oracle(String content) throws IOException {
        List<List<String>> records = new ArrayList<>();
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .skipEmptyLines(false)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(content)) {
            reader.forEach(record -> records.add(record.getFields()));
        } catch (CsvParseException malformed) {
            records.add(List.of(MALFORMED));
        }
        return records;
    }

    @Test
    void agreesWithFastCsvOnNoise() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 1500; round++) {
            String content = noise(random, random.nextInt(30), PIECES);
            List<List<String>> records = scanWhole(write(content), STANDARD);
            int firstFault = records.indexOf(List.of(MALFORMED));
            assertThat(firstFault < 0 ? records : records.subList(0, firstFault + 1))
                    .as(content)
                    .isEqualTo(oracle(content));
        }
    }

    @Test
    void agreesWithFastCsvAcrossBuffers() throws IOException {
        Random random = new Random(2);
        for (int round = 0; round < 3; round++) {
            StringBuilder content = new StringBuilder();
            while (content.length() < 700_000) {
                String field = noise(random, random.nextInt(4000) == 0 ? 60_000 : random.nextInt(3), PIECES);
                boolean quoted = field.matches("(?s)\".*|.*[,\r\n].*");
                content.append(quoted ? '"' + field.replace("\"", "\"\"") + '"' : field);
                content.append(List.of(",", "\r\n", "\r\n", "\n").get(random.nextInt(4)));
            }
            assertThat(scanWhole(write(content.toString()), STANDARD)).isEqualTo(oracle(content.toString()));
        }
    }

    @Test
    void rangesHoldTheRecordsOfTheWholeInEveryDialect() throws IOException {
        Random random = new Random(3);
        List<String> pieces = ImmutableList.<String>builder()
                .addAll(PIECES)
                .add(" ", " ", "\\", "\\\"")
                .build();
        for (int round = 0; round < 600; round++) {
            byte quote = round % 10 == 0 ? Dialect.NO_QUOTE : (byte) '"';
            Dialect dialect =
                    new Dialect((byte) ',', quote, random.nextBoolean() ? quote : (byte) '\\', random.nextBoolean());
            boolean large = round % 100 == 1;
            String content = noise(random, large ? 100_000 : random.nextInt(60), pieces);
            CsvText text = write(content);
            Layout layout =
                    new Layout(dialect, 0, 1, List.of("a"), 1, Set.of(), List.of(), Notation.STANDARD, Set.of());
            RecordRanges ranges = new RecordRanges(text, layout, large ? 80_000 : 3 + random.nextInt(40));
            List<List<String>> records = new ArrayList<>();
            for (int range = 0; range < ranges.count(); range++) {
                scan(ranges.open(range), records);
            }
            assertThat(records).as("%s in round %d", dialect, round).isEqualTo(scanWhole(text, dialect));
        }
    }

    @Test
    void readsEscapesAndSpacesAroundQuotes() throws IOException {
        Dialect dialect = new Dialect((byte) ',', (byte) '"', (byte) '\\', true);
        assertThat(scanWhole(write("\"a\\\"b\\\\\",  \"c,\\d\" ,e\\,\"f\"\"\""), dialect))
                .containsExactly(List.of("a\"b\\", "c,\\d", "e\\", "f\""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", ","})
    void anEndlessRowFailsInBoundedMemory(String unit) throws IOException {
        assertThat(scanWhole(write("a\n" + unit.repeat(33 << 20)), STANDARD))
                .containsExactly(List.of("a"), List.of(MALFORMED));
    }
}
