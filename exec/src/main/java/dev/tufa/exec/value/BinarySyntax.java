package dev.tufa.exec.value;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Reads VARBINARY and UUID values from PostgreSQL's text forms. */
public final class BinarySyntax {
    private static final Pattern UUID_DIGITS = Pattern.compile("(?:\\p{XDigit}{4}-?){7}\\p{XDigit}{4}");

    private BinarySyntax() {}

    /** Reads {@code \x} and hex digits, also with {@code \x} before each byte as in DuckDB, or else the escape form. */
    static byte[] binary(byte[] text, int start, int end) {
        boolean isHex = end - start >= 2 && text[start] == '\\' && text[start + 1] == 'x';
        if (isHex && isHexEscape(text, start + 4, end)) {
            return withHexEscapes(text, start, end);
        }
        return isHex ? hex(text, start + 2, end) : escaped(text, start, end);
    }

    /** Whether text has an escaped byte after its start, as DuckDB writes and PostgreSQL never does. */
    public static boolean hasInnerHexEscape(byte[] text, int start, int end) {
        for (int at = start + 1; at < end; at++) {
            if (text[at - 1] != '\\' && isHexEscape(text, at, end)) {
                return true;
            }
        }
        return false;
    }

    /** Reads bytes as they are, but for a backslash, which is followed by {@code x} and two hex digits. */
    public static byte[] withHexEscapes(byte[] text, int start, int end) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(end - start);
        for (int at = start; at < end; at += text[at] == '\\' ? 4 : 1) {
            if (text[at] == '\\' && !isHexEscape(text, at, end)) {
                throw malformed(Type.VARBINARY, text, start, end, "\\x and two hex digits for each backslash");
            }
            bytes.write(text[at] == '\\' ? hexByte(text, at + 2) : text[at]);
        }
        return bytes.toByteArray();
    }

    private static boolean isHexEscape(byte[] text, int at, int end) {
        return at + 1 < end && text[at] == '\\' && text[at + 1] == 'x' && isHexByte(text, at + 2, end);
    }

    private static boolean isHexByte(byte[] text, int at, int end) {
        return at + 1 < end && HexFormat.isHexDigit(text[at]) && HexFormat.isHexDigit(text[at + 1]);
    }

    private static int hexByte(byte[] text, int at) {
        return HexFormat.fromHexDigit(text[at]) << 4 | HexFormat.fromHexDigit(text[at + 1]);
    }

    /** Reads pairs of hex digits, with any white space between them. */
    public static byte[] hex(byte[] text, int start, int end) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream((end - start) / 2);
        int at = start;
        while (at < end) {
            if (Cursor.isSpace(text[at])) {
                at++;
            } else if (isHexByte(text, at, end)) {
                bytes.write(hexByte(text, at));
                at += 2;
            } else {
                throw new TufaException(
                        SqlState.INVALID_PARAMETER_VALUE,
                        "invalid hexadecimal data: " + Utf8.quote(text, start, end)
                                + "; write two digits for each byte");
            }
        }
        return bytes.toByteArray();
    }

    /** Reads bytes as they are, but for a backslash, which is followed by another or by three octal digits. */
    public static byte[] escaped(byte[] text, int start, int end) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(end - start);
        int at = start;
        while (at < end) {
            if (text[at] != '\\' || (at + 1 < end && text[at + 1] == '\\')) {
                bytes.write(text[at]);
                at += text[at] == '\\' ? 2 : 1;
            } else if (at + 3 < end
                    && isBelow(text[at + 1], 4)
                    && isBelow(text[at + 2], 8)
                    && isBelow(text[at + 3], 8)) {
                bytes.write((text[at + 1] & 7) << 6 | (text[at + 2] & 7) << 3 | (text[at + 3] & 7));
                at += 4;
            } else {
                throw malformed(Type.VARBINARY, text, start, end, "\\x and hex digits, or double each backslash");
            }
        }
        return bytes.toByteArray();
    }

    /** Reads 32 hex digits, perhaps in braces, with a hyphen allowed after any four. */
    static byte[] uuid(byte[] text, int start, int end) {
        int braces = end - start > 2 && text[start] == '{' && text[end - 1] == '}' ? 1 : 0;
        String digits = Utf8.decode(text, start + braces, end - braces);
        if (!UUID_DIGITS.matcher(digits).matches()) {
            throw malformed(Type.UUID, text, start, end, "32 hex digits, grouped 8-4-4-4-12");
        }
        return HexFormat.of().parseHex(digits.replace("-", ""));
    }

    private static boolean isBelow(byte digit, int limit) {
        return digit >= '0' && digit < '0' + limit;
    }

    static TufaException malformed(Type type, byte[] text, int start, int end, String example) {
        return new TufaException(
                SqlState.INVALID_TEXT_REPRESENTATION,
                "invalid input syntax for type %s: %s; write %s"
                        .formatted(type.sqlName(), Utf8.quote(text, start, end), example));
    }
}
