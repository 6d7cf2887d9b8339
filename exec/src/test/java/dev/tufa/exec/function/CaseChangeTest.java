package dev.tufa.exec.function;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The JDK's mapping of single code points is the oracle. */
class CaseChangeTest {
    @Test
    void mapsEveryCodePointAtEveryPlaceInAWord() {
        List<String> texts = IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(codePoint -> codePoint < 0x800 || Character.isLetter(codePoint))
                .mapToObj(codePoint -> "@Az[`aZ{x".substring(codePoint % 10) + Character.toString(codePoint) + "zZ")
                .toList();
        assertThat(change(CaseChange.UPPER, texts)).isEqualTo(mapped(texts, Character::toUpperCase));
        assertThat(change(CaseChange.LOWER, texts)).isEqualTo(mapped(texts, Character::toLowerCase));
    }

    /** Alone, most texts keep their length, and are changed in one sweep with the junk that lies between the rows. */
    @Test
    void mapsEveryCodePointAmongJunk() {
        for (int codePoint = 0; codePoint <= Character.MAX_CODE_POINT; codePoint++) {
            if (codePoint >= 0x800 && !Character.isLetter(codePoint)) {
                continue;
            }
            String text = Character.toString(codePoint) + "@Az[`aZ{x".repeat(codePoint % 9) + "zZ";
            byte[] own = text.getBytes(StandardCharsets.UTF_8);
            byte[] junk = {(byte) (codePoint * 31), (byte) codePoint};
            Vector in = new Vector();
            in.resetSpans(Type.VARCHAR, 2, Bytes.concat(own, junk, own));
            for (int row = 0; row < 2; row++) {
                in.starts()[row] = row * (own.length + junk.length);
                in.ends()[row] = in.starts()[row] + own.length;
            }
            boolean upper = Character.isLowerCase(codePoint);
            Vector out = new Vector();
            (upper ? CaseChange.UPPER : CaseChange.LOWER).apply(new Vector[] {in}, 2, out);
            assertThat(out.values())
                    .isEqualTo(mapped(List.of(text, text), upper ? Character::toUpperCase : Character::toLowerCase));
        }
    }

    @Test
    void textMayGrowByHalf() {
        assertThat(change(CaseChange.LOWER, List.of("Ⱥ".repeat(500), ""))).containsExactly("ⱥ".repeat(500), "");
    }

    private static List<Object> change(CaseChange change, List<String> texts) {
        Vector in = new Vector(Type.VARCHAR);
        texts.forEach(in::appendPhysical);
        Vector out = new Vector();
        change.apply(new Vector[] {in}, texts.size(), out);
        return IntStream.range(0, texts.size()).mapToObj(out::value).toList();
    }

    private static List<String> mapped(List<String> texts, IntUnaryOperator mapping) {
        return texts.stream()
                .map(text -> text.codePoints().map(mapping).toArray())
                .map(codePoints -> new String(codePoints, 0, codePoints.length))
                .toList();
    }
}
