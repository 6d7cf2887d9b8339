package dev.tufa.adapter.csv;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The spellings of NULL in a file. */
final class NullTexts {
    private final byte[][] texts;

    NullTexts(List<String> texts) {
        this.texts = texts.stream()
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
    }

    boolean contains(byte[] bytes, int start, int end) {
        for (byte[] text : texts) {
            if (end - start == text.length && Arrays.equals(bytes, start, end, text, 0, text.length)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a field is NULL in a column that is not text, where neither quotes nor padding make a difference. */
    boolean isNoValue(RecordBlock block, int field) {
        int start = block.trimmedStart(field);
        int end = block.trimmedEnd(field, start);
        return start == end
                || contains(block.bytes, start, end)
                || contains(block.bytes, block.start(field), block.end(field));
    }

    /** Whether one of them, such as -999, could be taken for a number or a date. */
    boolean mayLookLikeValues() {
        return Stream.of(texts).anyMatch(text -> text.length > 0 && Character.isDigit(text[text.length - 1]));
    }
}
