package dev.tufa.exec.library;

import com.google.common.base.CharMatcher;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.BinarySyntax;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** The functions of VARBINARY and UUID values. */
public final class BinaryFunctions implements FunctionSet {
    private static final Type BINARY = Type.VARBINARY;
    private static final int BASE64_LINE = 76;

    @Override
    public void declare(Declarations functions) {
        declareBytes(functions);
        declareEncodings(functions);
        functions
                .named("gen_random_uuid", "uuid", "uuidv4")
                .types(Type.UUID)
                .isVolatile()
                .neverFails()
                .values(row -> java.util.UUID.randomUUID());
    }

    private static void declareBytes(Declarations functions) {
        functions
                .named("octet_length", "length")
                .types(Type.INTEGER, BINARY)
                .neverFails()
                .words(BinaryFunctions::length);
        functions
                .named("||")
                .types(BINARY, BINARY, BINARY)
                .neverFails()
                .values(row -> com.google.common.primitives.Bytes.concat(bytes(row, 0), bytes(row, 1)));
        functions
                .named("substring", "substr")
                .types(BINARY, BINARY, Type.INTEGER)
                .optional(Type.INTEGER)
                .appending(call -> BinaryFunctions::substring);
        functions.named("get_byte").types(Type.INTEGER, BINARY, Type.INTEGER).words(row -> {
            if (row.word(1) < 0 || row.word(1) >= length(row)) {
                throw row.error(SqlState.ARRAY_SUBSCRIPT_ERROR, "the index must be from 0 to " + (length(row) - 1));
            }
            return row.bytes(0)[row.start(0) + (int) row.word(1)] & 0xFF;
        });
    }

    private static void declareEncodings(Declarations functions) {
        functions.named("encode").types(Type.VARCHAR, BINARY, Type.VARCHAR).values(BinaryFunctions::encode);
        functions.named("decode").types(BINARY, Type.VARCHAR, Type.VARCHAR).values(BinaryFunctions::decode);
        functions.named("convert_to").types(BINARY, Type.VARCHAR, Type.VARCHAR).values(BinaryFunctions::utf8);
        functions
                .named("convert_from")
                .types(Type.VARCHAR, BINARY, Type.VARCHAR)
                .values(row -> {
                    byte[] bytes = utf8(row);
                    if (!com.google.common.base.Utf8.isWellFormed(bytes)
                            || com.google.common.primitives.Bytes.contains(bytes, (byte) 0)) {
                        throw row.error(
                                SqlState.INVALID_ENCODING, "the bytes are not UTF-8 text; use encode() to show them");
                    }
                    return row.text(0);
                });
    }

    private static long length(Row row) {
        return (long) row.end(0) - row.start(0);
    }

    private static byte[] bytes(Row row, int index) {
        return Arrays.copyOfRange(row.bytes(index), row.start(index), row.end(index));
    }

    private static void substring(Row row, Vector out) {
        long count = row.word(2, Long.MAX_VALUE / 2);
        if (count < 0) {
            throw row.error(SqlState.SUBSTRING_ERROR, "the length must not be negative");
        }
        long from = Math.min(length(row), Math.max(0, row.word(1) - 1));
        long to = Math.min(length(row), Math.max(from, row.word(1) - 1 + count));
        out.appendText(row.bytes(0), row.start(0) + (int) from, row.start(0) + (int) to);
    }

    private static byte[] utf8(Row row) {
        if (!row.text(1).replace("-", "").equalsIgnoreCase("utf8")) {
            throw row.error(SqlState.FEATURE_NOT_SUPPORTED, "the only encoding supported is UTF8");
        }
        return bytes(row, 0);
    }

    private static String encode(Row row) {
        byte[] bytes = bytes(row, 0);
        return switch (row.text(1).toLowerCase(Locale.ROOT)) {
            case "hex" -> HexFormat.of().formatHex(bytes);
            case "base64" -> {
                String lines =
                        Base64.getMimeEncoder(BASE64_LINE, new byte[] {'\n'}).encodeToString(bytes);
                // PostgreSQL also ends the last line if it is full and has no padding.
                yield bytes.length > 0 && bytes.length % (BASE64_LINE / 4 * 3) == 0 ? lines + "\n" : lines;
            }
            case "escape" -> escape(bytes);
            default -> throw unknownFormat(row);
        };
    }

    private static String escape(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (byte unit : bytes) {
            if (unit <= 0) {
                text.append("\\%03o".formatted(unit & 0xFF));
            } else {
                text.append(unit == '\\' ? "\\" : "").append((char) unit);
            }
        }
        return text.toString();
    }

    private static byte[] decode(Row row) {
        return switch (row.text(1).toLowerCase(Locale.ROOT)) {
            case "hex" -> BinarySyntax.hex(row.bytes(0), row.start(0), row.end(0));
            case "base64" -> base64(row);
            case "escape" -> BinarySyntax.escaped(row.bytes(0), row.start(0), row.end(0));
            default -> throw unknownFormat(row);
        };
    }

    private static byte[] base64(Row row) {
        String digits = CharMatcher.anyOf(" \t\r\n").removeFrom(row.text(0));
        if (digits.length() % 4 != 0) {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, "the text is cut short, or lacks its padding");
        }
        try {
            return Base64.getDecoder().decode(digits);
        } catch (IllegalArgumentException _notBase64) {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, "the text is not base64");
        }
    }

    private static TufaException unknownFormat(Row row) {
        return row.error(SqlState.INVALID_PARAMETER_VALUE, "the format must be hex, base64 or escape");
    }
}
