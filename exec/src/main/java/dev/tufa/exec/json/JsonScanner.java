package dev.tufa.exec.json;

import com.google.common.primitives.Ints;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.value.Utf8;
import java.util.Arrays;
import java.util.HexFormat;

/** Checks JSON against RFC 8259, and steps over its parts. Positions are indexes in the array. */
public final class JsonScanner {
    /** What the methods that step over something return if it is malformed. */
    public static final int INVALID = -1;

    private static final long ONES = 0x0101010101010101L;
    private static final long TOP_BITS = 0x8080808080808080L;

    /** The bracket that will close each open container. */
    private byte[] closers = new byte[16];

    private final boolean takesNonFinite;
    private final boolean isOneLine;
    private byte[] text = {};
    private int end;
    private boolean reachedEnd;
    private boolean sawEscape;

    JsonScanner() {
        this(false, false);
    }

    /**
     * Makes a scanner for a variant of JSON.
     *
     * @param takesNonFinite whether {@code NaN}, {@code Infinity} and {@code -Infinity} are numbers
     * @param isOneLine whether a line feed ends the text, instead of being white space
     */
    public JsonScanner(boolean takesNonFinite, boolean isOneLine) {
        this.takesNonFinite = takesNonFinite;
        this.isOneLine = isOneLine;
    }

    public void reset(byte[] bytes, int limit) {
        text = bytes;
        end = limit;
        reachedEnd = false;
        sawEscape = false;
    }

    public byte[] text() {
        return text;
    }

    public int end() {
        return end;
    }

    /** Whether a step since the last reset has looked beyond the end, so that more text might change its result. */
    public boolean reachedEnd() {
        return reachedEnd;
    }

    /** Returns the byte at a position, or 0 if there is none. */
    public int peek(int at) {
        if (at >= 0 && at < end) {
            return text[at] & 0xFF;
        }
        reachedEnd |= at >= end;
        return 0;
    }

    public int skipSpace(int from) {
        return peek(from) > ' ' ? from : skipAnySpace(from);
    }

    private int skipAnySpace(int from) {
        int at = from;
        while (isSpace(peek(at))) {
            at++;
        }
        return at;
    }

    private boolean isSpace(int c) {
        return c == ' ' || c == '\t' || c == '\r' || (c == '\n' && !isOneLine);
    }

    /** Returns where the value at a position ends. */
    public int skipValue(int at) {
        int c = peek(at);
        return isOpening(c) ? skipContainer(at) : skipScalar(at, c);
    }

    private int skipContainer(int open) {
        int depth = 0;
        int at = open;
        while (true) {
            int c = peek(at);
            if (isOpening(c)) {
                push(depth++, c == '{' ? '}' : ']');
                at = skipSpace(at + 1);
            } else {
                at = skipToNext(skipScalar(at, c), closers[depth - 1]);
            }
            while (peek(at) == closers[depth - 1]) {
                if (--depth == 0) {
                    return at + 1;
                }
                at = skipToNext(at + 1, closers[depth - 1]);
            }
            at = closers[depth - 1] == '}' ? skipKey(at) : at;
            if (at == INVALID) {
                return INVALID;
            }
        }
    }

    private static boolean isOpening(int c) {
        return c == '{' || c == '[';
    }

    private void push(int depth, int closer) {
        if (depth == closers.length) {
            closers = Arrays.copyOf(closers, Ints.saturatedCast(2L * depth));
        }
        closers[depth] = (byte) closer;
    }

    /** Returns where the value that follows a key starts. */
    public int skipKey(int at) {
        int mark = peek(at) == '"' ? skipString(at) : INVALID;
        return peek(mark) == ':' ? skipSpace(mark + 1) : skipMark(mark, ':');
    }

    /** Steps over a comma or colon, and the space around it. */
    int skipMark(int from, char mark) {
        int at = skipSpace(from);
        return peek(at) == mark ? skipSpace(at + 1) : INVALID;
    }

    /** Steps from the end of an element or member to the start of the next, or to the bracket that closes them. */
    public int skipToNext(int from, int closer) {
        int c = peek(from);
        if (c == ',') {
            int next = peek(from + 1);
            return next > ' ' && next != closer ? from + 1 : skipSpaceToNext(from, closer);
        }
        return c == closer ? from : skipSpaceToNext(from, closer);
    }

    private int skipSpaceToNext(int from, int closer) {
        int at = skipSpace(from);
        int c = peek(at);
        if (c != ',') {
            return c == closer ? at : INVALID;
        }
        at = skipSpace(at + 1);
        return peek(at) == closer ? INVALID : at;
    }

    private int skipScalar(int at, int c) {
        if (c == '"') {
            return skipString(at);
        }
        return c >= '1' && c <= '9' ? skipFraction(skipDigits(at)) : skipRareScalar(at);
    }

    private int skipRareScalar(int at) {
        return switch (peek(at)) {
            case 't' -> skipWord(at, "true");
            case 'f' -> skipWord(at, "false");
            case 'n' -> skipWord(at, "null");
            case 'N' -> takesNonFinite ? skipWord(at, "NaN") : INVALID;
            case 'I' -> takesNonFinite ? skipWord(at, "Infinity") : INVALID;
            default -> peek(at) == '-' && peek(at + 1) == 'I' ? skipRareScalar(at + 1) : skipNumber(at);
        };
    }

    private int skipWord(int at, String word) {
        for (int i = 0; i < word.length(); i++) {
            if (peek(at + i) != word.charAt(i)) {
                return INVALID;
            }
        }
        return at + word.length();
    }

    private int skipNumber(int from) {
        int at = peek(from) == '-' ? from + 1 : from;
        return skipFraction(peek(at) == '0' ? at + 1 : skipDigits(at));
    }

    /** Steps over what may follow the whole part of a number. */
    private int skipFraction(int from) {
        int at = peek(from) == '.' ? skipDigits(from + 1) : from;
        if ((peek(at) | 0x20) != 'e') {
            return at;
        }
        return skipDigits(peek(at + 1) == '+' || peek(at + 1) == '-' ? at + 2 : at + 1);
    }

    private int skipDigits(int from) {
        if (from >= 0 && from <= end - Long.BYTES) {
            // A digit becomes 0 to 9, and any other byte has its top bit set after the addition, if not before.
            long word = Utf8.word(text, from) ^ ('0' * ONES);
            int digits = Long.numberOfTrailingZeros(((word + 0x76 * ONES) | word) & TOP_BITS) >> 3;
            if (digits > 0 && digits < Long.BYTES) {
                return from + digits;
            }
        }
        return skipAnyDigits(from);
    }

    private int skipAnyDigits(int from) {
        int at = from;
        while (peek(at) >= '0' && peek(at) <= '9') {
            at++;
        }
        return at > from ? at : INVALID;
    }

    /** Returns where the string that starts with a quote ends. */
    public int skipString(int quote) {
        int at = skipPlain(quote + 1);
        return peek(at) == '"' ? at + 1 : skipEscaped(at);
    }

    private int skipEscaped(int from) {
        sawEscape = true;
        int at = from;
        for (int c = peek(at); c != '"'; c = peek(at)) {
            if (c < ' ' || (c == '\\' && unescape(at) == INVALID)) {
                return INVALID;
            }
            at = skipPlain(c == '\\' ? skipEscape(at) : at + 1);
        }
        return at + 1;
    }

    /** Whether a string that was stepped over since the last reset, from its quote to {@code stop}, has an escape. */
    public boolean hasEscape(int quote, int stop) {
        return sawEscape && skipPlain(quote + 1) < stop - 1;
    }

    /** Returns where the next quote, backslash or control character is, or else the end. */
    private int skipPlain(int from) {
        // Most strings end within two words, and a loop's set-up would cost more than they do.
        if (from <= end - 2 * Long.BYTES) {
            int first = plainBytes(from);
            if (first < Long.BYTES) {
                return from + first;
            }
            int second = plainBytes(from + Long.BYTES);
            if (second < Long.BYTES) {
                return from + Long.BYTES + second;
            }
            return skipLongPlain(from + 2 * Long.BYTES);
        }
        return skipLongPlain(from);
    }

    /** Returns how many of eight bytes come before the first that {@link #skipPlain} stops at. */
    private int plainBytes(int at) {
        long word = Utf8.word(text, at);
        // Flipping one bit puts the quote just above the control characters, so one comparison finds both.
        long below = ((word ^ (2 * ONES)) - 0x21 * ONES) | ((word ^ ('\\' * ONES)) - ONES);
        return Long.numberOfTrailingZeros(below & ~word & TOP_BITS) >> 3;
    }

    private int skipLongPlain(int from) {
        int at = from;
        for (int plain = Long.BYTES; plain == Long.BYTES && at <= end - Long.BYTES; at += plain) {
            plain = plainBytes(at);
        }
        while (peek(at) >= ' ' && text[at] != '"' && text[at] != '\\') {
            at++;
        }
        return at;
    }

    /** Returns the characters of a valid string. */
    public String string(int quote) {
        int stop = skipPlain(quote + 1);
        if (text[stop] == '"') {
            return Utf8.decode(text, quote + 1, stop);
        }
        TextBuffer characters = new TextBuffer();
        appendString(quote, characters);
        return characters.toString();
    }

    /** Appends the characters of a valid string. */
    public void appendString(int quote, TextBuffer out) {
        int from = quote + 1;
        int to = from;
        while (text[to] != '"') {
            if (text[to] == '\\') {
                out.append(text, from, to);
                out.appendCodePoint(unescape(to));
                to = skipEscape(to);
                from = to;
            } else {
                to++;
            }
        }
        out.append(text, from, to);
    }

    private int skipEscape(int backslash) {
        return backslash + (peek(backslash + 1) == 'u' ? 6 * Character.charCount(unescape(backslash)) : 2);
    }

    /** Returns the code point that an escape stands for. A surrogate must be one of a pair. */
    private int unescape(int backslash) {
        int simple = "\"\\/bfnrt".indexOf(peek(backslash + 1));
        if (simple >= 0) {
            return "\"\\/\b\f\n\r\t".charAt(simple);
        }
        int unit = codeUnit(backslash);
        if (unit == INVALID || !Character.isSurrogate((char) unit)) {
            return unit;
        }
        char low = (char) codeUnit(backslash + 6);
        return Character.isSurrogatePair((char) unit, low) ? Character.toCodePoint((char) unit, low) : INVALID;
    }

    private int codeUnit(int backslash) {
        int unit = peek(backslash) == '\\' && peek(backslash + 1) == 'u' ? 0 : INVALID;
        for (int at = backslash + 2; at < backslash + 6 && unit != INVALID; at++) {
            unit = HexFormat.isHexDigit(peek(at)) ? unit * 16 + HexFormat.fromHexDigit(peek(at)) : INVALID;
        }
        return unit;
    }
}
