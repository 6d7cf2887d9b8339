package dev.tufa.exec.library;

import static dev.tufa.exec.type.Type.BIGINT;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.VARCHAR;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.registry.Arguments;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.RowKernel;
import dev.tufa.exec.registry.Signature;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.List;

/** Functions that write text or numbers in another form. */
public final class EncodingFunctions implements FunctionSet {
    private static final HexFormat UPPER_HEX = HexFormat.of().withUpperCase();

    @Override
    public void declare(Declarations functions) {
        functions.named("md5").types(VARCHAR, VARCHAR).neverFails().appending(call -> md5());
        functions.named("md5").types(VARCHAR, Type.VARBINARY).neverFails().appending(call -> md5());
        for (Type integer : List.of(INTEGER, BIGINT)) {
            long bits = integer.equals(INTEGER) ? 0xFFFFFFFFL : -1;
            functions
                    .named("to_hex")
                    .types(VARCHAR, integer)
                    .neverFails()
                    .values(row -> Long.toHexString(row.word(0) & bits));
        }
        functions
                .named("hex")
                .types(VARCHAR, VARCHAR)
                .neverFails()
                .values(row -> UPPER_HEX.formatHex(row.bytes(0), row.start(0), row.end(0)));
        functions
                .named("hex")
                .types(VARCHAR, BIGINT)
                .neverFails()
                .values(row -> Ascii.toUpperCase(Long.toHexString(row.word(0))));
        functions
                .named("bin", "to_binary")
                .types(VARCHAR, BIGINT)
                .neverFails()
                .values(row -> Long.toBinaryString(row.word(0)));
        functions
                .named("to_base")
                .types(VARCHAR, BIGINT, INTEGER)
                .optional(INTEGER)
                .texts(EncodingFunctions::toBase);
        functions.named("url_encode").types(VARCHAR, VARCHAR).neverFails().texts(EncodingFunctions::urlEncode);
        functions.named("url_decode").types(VARCHAR, VARCHAR).values(EncodingFunctions::urlDecode);
        functions
                .named("normalize", "nfc_normalize")
                .types(VARCHAR, VARCHAR)
                .neverFails()
                .values(row -> Normalizer.normalize(row.text(0), Normalizer.Form.NFC));
        functions.named("strip_accents").types(VARCHAR, VARCHAR).neverFails().values(EncodingFunctions::stripAccents);
        declareQuoting(functions);
    }

    private static void declareQuoting(Declarations functions) {
        Signature.Resolver oneAsText =
                arguments -> arguments.size() == 1 ? new Signature(List.of(VARCHAR), VARCHAR) : null;
        functions.named("quote_ident").types(VARCHAR, VARCHAR).neverFails().values(row -> Quoting.name(row.text(0)));
        functions
                .named("quote_literal")
                .generic("ANY", oneAsText)
                .neverFails()
                .values(row -> Quoting.literal(row.text(0)));
        functions
                .named("quote_nullable")
                .generic("ANY", oneAsText)
                .acceptsNulls()
                .neverFails()
                .values(row -> row.isNull(0) ? "NULL" : Quoting.literal(row.text(0)));
        functions
                .named("format")
                .generic("VARCHAR, ANY, ...", Arguments.allAsText(1, VARCHAR))
                .acceptsNulls()
                .values(row -> row.isNull(0) ? null : Quoting.format(row));
    }

    private static RowKernel.Body md5() {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException _restrictedRuntime) {
            throw TufaException.unsupported("md5 in a JVM without that algorithm");
        }
        byte[] digits = new byte[32];
        return (row, out) -> {
            digest.update(row.bytes(0), row.start(0), row.end(0) - row.start(0));
            byte[] hash = digest.digest();
            for (int i = 0; i < hash.length; i++) {
                digits[2 * i] = (byte) HexFormat.of().toHighHexDigit(hash[i]);
                digits[2 * i + 1] = (byte) HexFormat.of().toLowHexDigit(hash[i]);
            }
            out.appendText(digits, 0, digits.length);
        };
    }

    private static void toBase(Row row, TextBuffer out) {
        long radix = row.word(1);
        long width = row.word(2, 0);
        if (row.word(0) < 0 || radix < 2 || radix > Character.MAX_RADIX || width < 0 || width > Long.SIZE) {
            throw row.error(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "give a number that is not negative, a base from 2 to 36 and a width of at most 64");
        }
        out.append(Strings.padStart(Ascii.toUpperCase(Long.toString(row.word(0), (int) radix)), (int) width, '0'));
    }

    private static void urlEncode(Row row, TextBuffer out) {
        for (int at = row.start(0); at < row.end(0); at++) {
            byte unit = row.bytes(0)[at];
            if (unit > 0 && (Character.isLetterOrDigit(unit) || "-_.~".indexOf(unit) >= 0)) {
                out.appendByte(unit);
            } else {
                out.append("%" + UPPER_HEX.toHexDigits(unit));
            }
        }
    }

    /** Unlike the JDK's decoder, it leaves a plus sign, and a percent sign that begins no escape, as they are. */
    private static String urlDecode(Row row) {
        byte[] text = row.bytes(0);
        int end = row.end(0);
        ByteBuffer decoded = ByteBuffer.allocate(end - row.start(0));
        int at = row.start(0);
        while (at < end) {
            boolean escaped = text[at] == '%'
                    && at + 2 < end
                    && HexFormat.isHexDigit(text[at + 1])
                    && HexFormat.isHexDigit(text[at + 2]);
            decoded.put(escaped ? (byte) HexFormat.fromHexDigits(Utf8.decode(text, at + 1, at + 3)) : text[at]);
            at += escaped ? 3 : 1;
        }
        if (!com.google.common.base.Utf8.isWellFormed(decoded.array(), 0, decoded.position())) {
            throw row.error(SqlState.INVALID_ENCODING, "the escapes do not spell UTF-8");
        }
        return Utf8.decode(decoded.array(), 0, decoded.position());
    }

    private static String stripAccents(Row row) {
        StringBuilder bare = new StringBuilder();
        Normalizer.normalize(row.text(0), Normalizer.Form.NFD)
                .codePoints()
                .filter(c -> !isMark(Character.getType(c)))
                .forEach(bare::appendCodePoint);
        return Normalizer.normalize(bare, Normalizer.Form.NFC);
    }

    private static boolean isMark(int category) {
        return category == Character.NON_SPACING_MARK
                || category == Character.COMBINING_SPACING_MARK
                || category == Character.ENCLOSING_MARK;
    }
}
