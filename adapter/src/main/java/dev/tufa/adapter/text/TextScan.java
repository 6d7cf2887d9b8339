package dev.tufa.adapter.text;

import dev.tufa.exec.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A reusable position in the text of one value, without the padding around it. */
final class TextScan {
    byte[] bytes = {};
    int start;
    int at;
    int end;

    void open(byte[] text, int from, int to) {
        bytes = text;
        at = from;
        end = to;
        skipPadding();
        while (end > at && isPadding(text[end - 1])) {
            end--;
        }
        start = at;
    }

    private static boolean isPadding(byte unit) {
        return unit == ' ' || unit == '\t';
    }

    /** Skips spaces and tabs, and returns whether there were any. */
    boolean skipPadding() {
        int from = at;
        while (at < end && isPadding(bytes[at])) {
            at++;
        }
        return at > from;
    }

    boolean atEnd() {
        return at == end;
    }

    /** Returns the next byte, or 0 at the end. */
    int peek() {
        return at < end ? bytes[at] : 0;
    }

    boolean atDigit() {
        return peek() >= '0' && peek() <= '9';
    }

    boolean atLetter() {
        return (peek() | 0x20) >= 'a' && (peek() | 0x20) <= 'z';
    }

    boolean take(int expected) {
        boolean found = at < end && bytes[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    boolean take(byte[] expected) {
        boolean found = peek() == expected[0]
                && Arrays.equals(bytes, at, Math.min(end, at + expected.length), expected, 0, expected.length);
        at += found ? expected.length : 0;
        return found;
    }

    /** Takes a no-break space, wide or narrow, or a thin one. */
    boolean takeFixedSpace() {
        return peek() < 0
                && (take(Signs.NO_BREAK_SPACE) || take(Signs.NARROW_NO_BREAK_SPACE) || take(Signs.THIN_SPACE));
    }

    /** Takes a whole lower-case word, written in any case. */
    boolean takeWord(String word) {
        return takeStartOf(word, word.length());
    }

    /** Takes a whole word that is at least {@code shortest} letters of a lower-case word. */
    boolean takeStartOf(String word, int shortest) {
        int from = at;
        while (at - from < word.length() && atLetter() && (peek() | 0x20) == word.charAt(at - from)) {
            at++;
        }
        boolean found = at - from >= shortest && !atLetter();
        at = found ? at : from;
        return found;
    }

    /** Takes from {@code least} to {@code most} digits and returns their value, or -1 if there are too few. */
    int takeNumber(int least, int most) {
        int from = at;
        int number = 0;
        while (at - from < most && atDigit()) {
            number = number * 10 + (bytes[at++] - '0');
        }
        return at - from < least ? -1 : number;
    }

    /** Returns 1 if the text is true, 0 if it is false, and else -1. */
    int truth() {
        at = start;
        int truth = takeWord("true") ? 1 : takeWord("false") ? 0 : -1;
        return atEnd() ? truth : -1;
    }

    String text() {
        return Utf8.decode(bytes, start, end);
    }

    String quoted() {
        return Utf8.quote(bytes, start, end);
    }

    /** Characters beyond ASCII that numbers and times are written with. */
    static final class Signs {
        static final byte[] MINUS = utf8("\u2212");
        static final byte[] APOSTROPHE = utf8("\u2019");
        static final byte[] NO_BREAK_SPACE = utf8("\u00a0");
        static final byte[] NARROW_NO_BREAK_SPACE = utf8("\u202f");
        static final byte[] THIN_SPACE = utf8("\u2009");

        private Signs() {}

        private static byte[] utf8(String sign) {
            return sign.getBytes(StandardCharsets.UTF_8);
        }
    }
}
