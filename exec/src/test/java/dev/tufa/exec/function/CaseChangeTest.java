package dev.tufa.exec.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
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
