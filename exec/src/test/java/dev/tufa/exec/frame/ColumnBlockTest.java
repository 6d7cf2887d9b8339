package dev.tufa.exec.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The compressed encodings of stored columns. */
class ColumnBlockTest {
    private static final String[] WORDS = {"the ", "quick ", "brown ", "fox, ", "jumps ", "over ", "\0\0\0", "ÿé😀"};

    private final SplittableRandom random = new SplittableRandom(7);

    private static Vector vector(Type type, int count, IntFunction<Object> cell) {
        Vector values = new Vector(type);
        for (int row = 0; row < count; row++) {
            values.appendPhysical(cell.apply(row));
        }
        return values;
    }

    /** Returns the length of the block. */
    private static int roundTrip(Vector values) {
        byte[] block = ColumnBlock.write(values);
        assertThat(ColumnBlock.read(block, values.type(), values.count(), new Vector())
                        .physicals())
                .isEqualTo(values.physicals());
        return block.length;
    }

    private String sentence(int row) {
        return random.ints(row % 13, 0, WORDS.length)
                .mapToObj(word -> WORDS[word])
                .collect(Collectors.joining());
    }

    @Test
    void wordsTakeTheBitsThatTheirRangeNeeds() {
        for (int bits = 1; bits <= Long.SIZE; bits++) {
            int shift = Long.SIZE - bits;
            for (int count : new int[] {31, 32, 255, 256, 257, 1001}) {
                int bytes = roundTrip(vector(Type.BIGINT, count, row -> (random.nextLong() >>> shift) - 77));
                assertThat(count < 32 || bytes <= count * bits / 8 + 50).isTrue();
            }
        }
    }

    @Test
    void ascendingWordsTakeOnlyTheirSteps() {
        assertThat(roundTrip(vector(Type.BIGINT, 10_000, row -> 1_000_000_000_000L + 1000L * row)))
                .isLessThan(1000);
        roundTrip(vector(Type.BIGINT, 300, row -> row < 100 ? Long.MIN_VALUE + row : Long.MAX_VALUE - 400 + row));
        roundTrip(vector(Type.BIGINT, 3000, row -> row % 7 == 0 ? null : (Object) (long) row));
    }

    @Test
    void hasTheDocumentedLayout() {
        byte[] block = ColumnBlock.write(vector(Type.BIGINT, 32, row -> 5L + row % 2));
        assertThat(HexFormat.of().formatHex(block))
                .isEqualTo("0100" + "10" + "0000000000000000" + "01" + "0500000000000000" + "aaaaaaaa");
    }

    @Test
    void textOfFewWordsShrinksAndNoiseDoesNotGrow() {
        Vector prose = vector(Type.VARCHAR, 20_000, row -> row % 9 == 0 ? null : sentence(row));
        assertThat(roundTrip(prose)).isLessThan(PlainText.of(prose).length() / 3);
        Vector noise = new Vector();
        random.nextBytes(noise.resetText(Type.VARBINARY, 1, 100_000));
        noise.ends()[0] = 100_000;
        assertThat(ColumnBlock.write(noise).length).isLessThan(100_100);
    }

    @Test
    void textUnlikeItsSampleSurvives() {
        for (int length = 8000; length < 8400; length += 7) {
            String odd = random.ints(length % 50, 0, 0x800)
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining());
            String text = "ab".repeat(length / 2);
            roundTrip(vector(Type.VARCHAR, 3, row -> row == 1 ? text : odd));
        }
    }

    @Test
    void aDamagedBlockIsReadWithinItsBoundsOrRefused() {
        for (Vector values :
                List.of(vector(Type.VARCHAR, 400, this::sentence), vector(Type.BIGINT, 300, row -> 3L * row * row))) {
            byte[] block = ColumnBlock.write(values);
            for (int at = 0; at < block.length; at++) {
                byte[] damaged = block.clone();
                damaged[at] ^= (byte) (1 << random.nextInt(8));
                try {
                    assertThat(ColumnBlock.read(damaged, values.type(), values.count(), new Vector())
                                    .count())
                            .isEqualTo(values.count());
                } catch (TufaException e) {
                    assertThat(e.state()).isEqualTo(SqlState.DATA_CORRUPTED);
                }
            }
        }
    }
}
