package dev.tufa.adapter.json;

import dev.tufa.exec.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A key as it is usually written: in quotes, without escapes, and with its colon. */
final class Label {
    /** Matches nothing. */
    static final Label NONE = new Label(new byte[0]);

    /** So many bytes are compared at once, which spares most keys a loop. */
    private static final int HEAD_BYTES = 3 * Long.BYTES;

    private final byte[] bytes;
    private final long first;
    private final long second;
    private final long third;
    private final long firstMask;
    private final long secondMask;
    private final long thirdMask;

    private Label(byte[] bytes) {
        this.bytes = bytes;
        byte[] head = Arrays.copyOf(bytes, HEAD_BYTES);
        first = Utf8.word(head, 0);
        second = Utf8.word(head, Long.BYTES);
        third = Utf8.word(head, 2 * Long.BYTES);
        Arrays.fill(head, 0, Math.min(HEAD_BYTES, bytes.length), (byte) -1);
        firstMask = Utf8.word(head, 0);
        secondMask = Utf8.word(head, Long.BYTES);
        thirdMask = Utf8.word(head, 2 * Long.BYTES);
    }

    static Label of(String key) {
        boolean needsEscape = key.chars().anyMatch(c -> c < ' ' || c == '"' || c == '\\');
        return needsEscape ? NONE : new Label(('"' + key + "\":").getBytes(StandardCharsets.UTF_8));
    }

    /** Returns where the label ends if the text has it at a position. Else, or too near the end, returns the position. */
    int skip(byte[] text, int at, int end) {
        int length = bytes.length;
        if (at < 0 || end - at < length + HEAD_BYTES) {
            return at;
        }
        long difference = ((Utf8.word(text, at) ^ first) & firstMask)
                | ((Utf8.word(text, at + Long.BYTES) ^ second) & secondMask)
                | ((Utf8.word(text, at + 2 * Long.BYTES) ^ third) & thirdMask);
        boolean matches = difference == 0 && (length <= HEAD_BYTES || Arrays.equals(text, at, at + length, bytes, 0, length));
        return matches ? at + length : at;
    }
}
