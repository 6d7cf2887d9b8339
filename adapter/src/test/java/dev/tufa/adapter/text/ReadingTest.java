package dev.tufa.adapter.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueFormatter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingTest {
    private static final Notation LOCAL = new Notation(true, Notation.UNKNOWN, false, null, null);
    private static final ImmutableList<String> VALUES = ImmutableList.of(
            "0",
            "-0",
            "7",
            "-12",
            "1234",
            "007",
            "+7",
            "7.",
            ".5",
            "1.5",
            "1.50",
            "1,5",
            "1,234",
            "1.234",
            "0.125",
            "0,125",
            "1,234.5",
            "1.234,5",
            "1.234.567",
            "1,234,567",
            "1 234",
            "1 234,5",
            "1'234",
            "(1.50)",
            "1.5-",
            "1e3",
            "NaN",
            "-inf",
            "123456789012345678",
            "9007199254740993",
            "12345678901234567891",
            "0.30000000000000004",
            "0.30000000000000001",
            "0.1234567",
            "192.168.100.200",
            "true",
            "FALSE",
            "t",
            "x",
            " 7 ",
            "2024-02-29",
            "2023-02-29",
            "2024/2/3",
            "01/02/2024",
            "13/02/2024",
            "02/13/2024",
            "3 Feb 2024",
            "2024-02-29 10:30:00",
            "2024-02-29T10:30:00.5",
            "2024-02-29 10:30:00Z",
            "13.02.2024 10:30",
            "10:30",
            "24:00");

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static Evidence evidenceOf(List<String> values) {
        Evidence evidence = new Evidence(LOCAL);
        values.forEach(value -> evidence.add(utf8(value), 0, utf8(value).length));
        return evidence;
    }

    private static Reading readingOf(List<String> values, char delimiter) {
        return Evidence.readings(List.of(evidenceOf(values)), delimiter).get(0);
    }

    private static String read(Reading reading, String value) {
        Vector out = new Vector(reading.type());
        byte[] padded = utf8(value + ",12345678");
        new ValueReader(reading, LOCAL, ZoneOffset.UTC).append(padded, 0, utf8(value).length, out);
        return ValueFormatter.toText(reading.type(), out, 0);
    }

    private static boolean fits(Reading reading, String value) {
        try {
            read(reading, value);
            return true;
        } catch (TufaException misfit) {
            return false;
        }
    }

    /** Sampled types rest on this: whatever a reader accepts would not have changed its reading. */
    @Test
    void aReaderTakesItsEvidenceAndNothingThatWouldChangeIt() {
        Random random = new Random(1);
        for (int round = 0; round < 600; round++) {
            List<String> sample = Stream.generate(
                            () -> VALUES.get(random.nextInt(random.nextBoolean() ? 35 : VALUES.size())))
                    .limit(1 + random.nextInt(2))
                    .toList();
            char delimiter = random.nextBoolean() ? ',' : ';';
            Reading reading = readingOf(sample, delimiter);
            if (evidenceOf(sample).leavesOpen(reading)) {
                continue;
            }
            assertThat(sample).as("%s", reading).allMatch(value -> fits(reading, value));
            List<String> all = new ArrayList<>(sample);
            VALUES.stream().filter(value -> fits(reading, value)).forEach(all::add);
            assertThat(readingOf(all, delimiter)).as("%s", all).isEqualTo(reading);
        }
    }

    @Test
    void evidenceAddsUpInAnyOrder() {
        for (String first : VALUES) {
            for (String second : VALUES) {
                Evidence parts = evidenceOf(List.of(second));
                parts.addAll(evidenceOf(List.of(first)));
                assertThat(parts.reading())
                        .as("%s, %s", first, second)
                        .isEqualTo(evidenceOf(List.of(first, second)).reading());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1,5 & -12                           | DECIMAL(18,1) | 1.5 & -12.0
            1.234,56 & 1.234                    | DECIMAL(18,2) | 1234.56 & 1234.00
            1,234.56 & 1,234                    | DECIMAL(18,2) | 1234.56 & 1234.00
            1,234,567 & 1,234                   | BIGINT        | 1234567 & 1234
            0,125 & 1,234                       | DECIMAL(18,3) | 0.125 & 1.234
            1 234,5 & 12 345                    | DECIMAL(18,1) | 1234.5 & 12345.0
            1\u00a0234 & 1\u202f000 & 1'000     | BIGINT        | 1234 & 1000 & 1000
            \u22125.5 & (1.5) & 2.5- & +1.5     | DECIMAL(18,1) | -5.5 & -1.5 & -2.5 & 1.5
            1,5E+03                             | DOUBLE        | 1500
            1.000000000000000056e-01            | DOUBLE        | 0.1
            555 123 456                         | VARCHAR       | 555 123 456
            192.168.100.200                     | VARCHAR       | 192.168.100.200
            1,5 & 2.5                           | VARCHAR       | 1,5 & 2.5
            12,34,567                           | VARCHAR       | 12,34,567
            (1) & 2                             | VARCHAR       | (1) & 2
            1. & 2.                             | VARCHAR       | 1. & 2.
            31/01/2024 & 1/2/2024               | DATE          | 2024-01-31 & 2024-02-01
            1/31/2024 & 1/2/2024                | DATE          | 2024-01-31 & 2024-01-02
            31.01.2024 & 1. 2. 2024             | DATE          | 2024-01-31 & 2024-02-01
            05/05/2024 & 2024/1/2               | DATE          | 2024-05-05 & 2024-01-02
            3 Feb 2024 & 04-SEPT-2024           | DATE          | 2024-02-03 & 2024-09-04
            March 1, 2024 & Jan. 2 2024         | DATE          | 2024-03-01 & 2024-01-02
            1/31/2024 12:05 AM & 2/1/2024, 1:05:09\u202fPM | TIMESTAMP | 2024-01-31 00:05:00 & 2024-02-01 13:05:09
            2024-01-31T10:00:00.1234560         | TIMESTAMP     | 2024-01-31 10:00:00.123456
            2024-01-31T10:00:00+0530 & 2024-01-31 10:00 UTC | TIMESTAMP WITH TIME ZONE | 2024-01-31 04:30:00+00 & 2024-01-31 10:00:00+00
            08:30 & 9:15:01 & 12:00 pm          | TIME          | 08:30:00 & 09:15:01 & 12:00:00
            31/01/2024 & 01/31/2024             | VARCHAR       | 31/01/2024 & 01/31/2024
            31/01/24                            | VARCHAR       | 31/01/24
            2:30                                | VARCHAR       | 2:30
            2024-01-31 23:59:60                 | VARCHAR       | 2024-01-31 23:59:60
            """)
    void readsPeoplesSpellings(String written, String type, String expected) {
        List<String> values = Splitter.on(" & ").splitToList(written);
        Reading reading = readingOf(values, ';');
        assertThat(reading.type().sqlName()).isEqualTo(type);
        assertThat(values.stream().map(value -> read(reading, value)).collect(Collectors.joining(" & ")))
                .isEqualTo(expected);
    }

    @Test
    void shortcutsAgreeWithTheJdk() {
        Random random = new Random(2);
        for (int round = 0; round < 5000; round++) {
            BigDecimal number = BigDecimal.valueOf(random.nextLong() >> (12 + random.nextInt(52)), random.nextInt(5));
            String text = number.toPlainString();
            assertThat(read(Reading.declared(Type.decimal(22, 4)), text))
                    .isEqualTo(number.setScale(4).toPlainString());
            assertThat(Double.valueOf(read(Reading.declared(Type.DOUBLE), text)))
                    .isEqualTo(number.doubleValue());
            LocalDateTime time = LocalDate.ofEpochDay(random.nextInt(-700_000, 2_900_000))
                    .atTime(LocalTime.ofNanoOfDay(1000 * random.nextLong(86_400_000_000L)));
            assertThat(read(Reading.declared(Type.DATE), time.toLocalDate().toString()))
                    .isEqualTo(time.toLocalDate().toString());
            assertThat(LocalDateTime.parse(read(Reading.declared(Type.TIMESTAMP), time.toString())
                            .replace(' ', 'T')))
                    .isEqualTo(time);
        }
    }

    /** Whatever a shortcut accepts, the general way must read alike. Padding makes a value take that way. */
    @Test
    void shortcutsAgreeWithTheGeneralWayOnDamagedValues() {
        Random random = new Random(3);
        for (int round = 0; round < 6000; round++) {
            String sound = List.of("-1234.50", "12345678", "2024-02-29", "2024-02-29 23:59:59.25")
                    .get(round % 4);
            Reading reading = readingOf(List.of(sound), ',');
            StringBuilder damaged = new StringBuilder(sound);
            damaged.setCharAt(random.nextInt(sound.length()), "0369/:.-T é".charAt(random.nextInt(11)));
            String value = damaged.substring(0, sound.length() - random.nextInt(2));
            assertThat(fits(reading, value) ? read(reading, value) : "misfit")
                    .as(value)
                    .isEqualTo(fits(reading, " " + value) ? read(reading, " " + value) : "misfit");
        }
    }
}
