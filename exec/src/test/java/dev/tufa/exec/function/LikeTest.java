package dev.tufa.exec.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LikeTest {
    private static final List<String> LETTERS = List.of("a", "a", "b", "b", "é", "😀", "abababab", "\n");
    private static final List<String> SYMBOLS = List.of("a", "b", "é", "😀", "ab", "abababab", "%", "%", "%", "_");

    private final Random random = new Random(1);

    private String join(List<String> pieces, int most) {
        return Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
                .limit(random.nextInt(most + 1))
                .collect(Collectors.joining());
    }

    private static long[] match(String pattern, Vector text) {
        long[] results = new long[text.count()];
        new LikePattern(pattern, '\\', false).match(text, 0, text.count(), results);
        return results;
    }

    @Test
    void agreesWithRegularExpressionsOnPackedAndScatteredRows() {
        for (int round = 0; round < 1000; round++) {
            int count = round % 20 == 0 ? 1000 : 30;
            String pattern = (random.nextBoolean() ? "%" : "") + join(SYMBOLS, 6);
            Pattern regex = Pattern.compile(pattern.replace("%", ".*").replace('_', '.'), Pattern.DOTALL);
            Vector packed = new Vector(Type.VARCHAR);
            for (int i = 0; i < count; i++) {
                packed.appendPhysical(join(LETTERS, 8));
            }
            int[] withGaps = IntStream.range(0, count).filter(i -> i % 4 != 1).toArray();
            int[] shuffled = random.ints(count, 0, count).toArray();
            for (SelectionVector rows :
                    List.of(SelectionVector.all(count), SelectionVector.of(withGaps), SelectionVector.of(shuffled))) {
                Vector text = packed.read(rows, new Vector());
                long[] expected = IntStream.range(0, text.count())
                        .mapToLong(
                                i -> regex.matcher(String.valueOf(text.at(i))).matches() ? 1 : 0)
                        .toArray();
                assertThat(match(pattern, text))
                        .as("%s on %s", pattern, text.values())
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void manyWildcardsDoNotBacktrack() {
        Vector text = new Vector(Type.VARCHAR);
        text.appendPhysical("a".repeat(10_000));
        assertThat(match("%a_".repeat(200) + "%b%", text)).containsExactly(0);
        assertThat(match("%a_".repeat(200) + "%", text)).containsExactly(1);
    }
}
