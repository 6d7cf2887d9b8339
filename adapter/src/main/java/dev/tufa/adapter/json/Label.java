package dev.tufa.adapter.json;

import dev.tufa.exec.value.Utf8;
import java.util.Arrays;

/** The text that leads up to a member's value: any comma, the key and the colon, with the space around them. */
final class Label {
    /** Matches nothing. */
    static final Label NONE = new Label(new byte[0]);

    /** So many bytes are compared at once, which spares most keys a loop. */
    private static final int HEAD_BYTES = 3 * Long.BYTES;

    private static final int MAX_BYTES = 256;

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

    static Label of(byte[] text, int start, int end) {
        return end - start > MAX_BYTES ? NONE : new Label(Arrays.copyOfRange(text, start, end));
    }

    /**
     * Returns where the label ends, if the text has it at a position and no more space follows. Otherwise, or too near
     * the end, it returns the position.
     */
    int skip(byte[] text, int at, int end) {
        int length = bytes.length;
        if (at < 0 || end - at < length + HEAD_BYTES) {
            return at;
        }
        long difference = ((Utf8.word(text, at) ^ first) & firstMask)
                | ((Utf8.word(text, at + Long.BYTES) ^ second) & secondMask)
                | ((Utf8.word(text, at + 2 * Long.BYTES) ^ third) & thirdMask);
        boolean matches =
                difference == 0 && (length <= HEAD_BYTES || Arrays.equals(text, at, at + length, bytes, 0, length));
        return matches && text[at + length] > ' ' ? at + length : at;
    }
}
