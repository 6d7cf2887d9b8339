package dev.tufa.exec.json;

import java.util.BitSet;
import java.util.HexFormat;

/** Checks JSON against RFC 8259, and steps over its parts. Positions are indexes in the array. */
final class JsonScanner {
    /** What the methods that step over something return if it is malformed. */
    static final int INVALID = -1;

    /** Which of the open containers are objects. */
    private final BitSet objects = new BitSet();

    private byte[] text = {};
    private int end;

    void reset(byte[] bytes, int limit) {
        text = bytes;
        end = limit;
    }

    /** Returns the byte at a position, or 0 if there is none. */
    int peek(int at) {
        return at >= 0 && at < end ? text[at] & 0xFF : 0;
    }

    int skipSpace(int from) {
        int at = from;
        for (int c = peek(at); c == ' ' || c == '\n' || c == '\t' || c == '\r'; c = peek(at)) {
            at++;
        }
        return at;
    }

    /** Returns where the value at a position ends. */
    int skipValue(int from) {
        int depth = 0;
        int at = from;
        while (at != INVALID) {
            int c = peek(at);
            if (c == '{' || c == '[') {
                objects.set(depth++, c == '{');
                at = skipSpace(at + 1);
                if (peek(at) != closer(depth)) {
                    at = c == '{' ? skipKey(at) : at;
                    continue;
                }
            } else {
                at = skipScalar(at);
            }
            for (; depth > 0 && peek(skipSpace(at)) == closer(depth); depth--) {
                at = skipSpace(at) + 1;
            }
            if (depth == 0) {
                return at;
            }
            at = skipMark(at, ',');
            at = objects.get(depth - 1) ? skipKey(at) : at;
        }
        return INVALID;
    }

    private int closer(int depth) {
        return objects.get(depth - 1) ? '}' : ']';
    }

    /** Returns where the value that follows a key starts. */
    int skipKey(int at) {
        return peek(at) == '"' ? skipMark(skipString(at), ':') : INVALID;
    }

    /** Steps over a comma or colon, and the space around it. */
    int skipMark(int from, char mark) {
        int at = skipSpace(from);
        return peek(at) == mark ? skipSpace(at + 1) : INVALID;
    }

    private int skipScalar(int at) {
        return switch (peek(at)) {
            case '"' -> skipString(at);
            case 't' -> skipWord(at, "true");
            case 'f' -> skipWord(at, "false");
            case 'n' -> skipWord(at, "null");
            default -> skipNumber(at);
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
        at = peek(at) == '0' ? at + 1 : skipDigits(at);
        at = peek(at) == '.' ? skipDigits(at + 1) : at;
        if (peek(at) != 'e' && peek(at) != 'E') {
            return at;
        }
        return skipDigits(peek(at + 1) == '+' || peek(at + 1) == '-' ? at + 2 : at + 1);
    }

    private int skipDigits(int from) {
        int at = from;
        while (peek(at) >= '0' && peek(at) <= '9') {
            at++;
        }
        return at > from ? at : INVALID;
    }

    int skipString(int quote) {
        int at = quote + 1;
        for (int c = peek(at); c != '"'; c = peek(at)) {
            if (c < ' ' || (c == '\\' && unescape(at) == INVALID)) {
                return INVALID;
            }
            at = c == '\\' ? skipEscape(at) : at + 1;
        }
        return at + 1;
    }

    int skipEscape(int backslash) {
        return backslash + (peek(backslash + 1) == 'u' ? 6 * Character.charCount(unescape(backslash)) : 2);
    }

    /** Returns the code point that an escape stands for. A surrogate must be one of a pair. */
    int unescape(int backslash) {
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
