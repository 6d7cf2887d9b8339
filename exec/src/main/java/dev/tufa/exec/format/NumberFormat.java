package dev.tufa.exec.format;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.tufa.exec.error.TufaException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A compiled template of {@code to_char} for numbers, such as {@code FM9,990.00}. */
public final class NumberFormat {
    private static final String TEXT = "((?:\"[^\"\\\\]*+\"|[^\"\\\\.,0-9A-Za-z])*+)";

    /** Text, a sign, the whole digits, the fraction, a sign and text. */
    private static final Pattern TEMPLATE =
            Pattern.compile("(?i)(FM)?" + TEXT + "(FM)?(S|MI)?([09,G]*+)(?:[.D]([09]*+))?(S|MI|PR)?" + TEXT + "(FM)?");

    private final boolean bare;
    private final String prefix;
    private final String leadingSign;
    private final String whole;
    private final @Nullable String fraction;
    private final String trailingSign;
    private final String suffix;

    public NumberFormat(String template) {
        Matcher parts = TEMPLATE.matcher(template);
        if (!parts.matches()
                || (parts.group(4) != null && parts.group(7) != null)
                || !template.matches("(?s).*[09].*")) {
            throw TufaException.unsupported(
                    "the number format '" + template + "' (use 9, 0, D, G, S, MI, PR and FM, with text around them)");
        }
        bare = parts.group(1) != null || parts.group(3) != null || parts.group(9) != null;
        prefix = parts.group(2).replace("\"", "");
        leadingSign = upper(parts.group(4));
        whole = upper(parts.group(5)).replace('G', ',');
        fraction = parts.group(6);
        trailingSign = upper(parts.group(7));
        suffix = parts.group(8).replace("\"", "");
    }

    private static String upper(@Nullable String part) {
        return Ascii.toUpperCase(Strings.nullToEmpty(part));
    }

    public String print(BigDecimal value) {
        BigDecimal rounded = value.setScale(fraction == null ? 0 : fraction.length(), RoundingMode.HALF_UP);
        return print(rounded.abs(), rounded.signum() < 0);
    }

    /** Prints a floating-point number, but no places beyond the digits that its type is good for. */
    public String print(double value, int goodDigits) {
        if (!Double.isFinite(value)) {
            throw TufaException.unsupported("to_char of " + value);
        }
        BigDecimal exact = new BigDecimal(Math.abs(value));
        int room = goodDigits - exact.setScale(0, RoundingMode.HALF_EVEN).precision();
        int places = Math.max(0, Math.min(room, fraction == null ? 0 : fraction.length()));
        return print(exact.setScale(places, RoundingMode.HALF_EVEN), value < 0);
    }

    private String print(BigDecimal magnitude, boolean negative) {
        String text = magnitude.toPlainString();
        String digits = magnitude.scale() == 0 ? text : text.substring(0, text.indexOf('.'));
        String places = magnitude.scale() == 0 ? "" : text.substring(digits.length() + 1);
        int room = whole.replace(",", "").length();
        boolean overflows = digits.length() > room && !digits.equals("0");
        String after = overflows ? "#".repeat(places.length()) : trimmed(places);
        boolean hidesZero = digits.equals("0") && !after.isEmpty();
        String before = wholePart(overflows ? "#".repeat(room) : hidesZero ? "" : digits);
        String padding = bare ? "" : " ".repeat(whole.length() - before.length());
        String number = before + (fraction == null || (places.isEmpty() && !bare) ? "" : "." + after);
        return prefix + signed(padding, number, negative) + suffix;
    }

    private String trimmed(String places) {
        int length = places.length();
        while (bare && fraction != null && length > fraction.lastIndexOf('0') + 1 && places.charAt(length - 1) == '0') {
            length--;
        }
        return places.substring(0, length);
    }

    /** Fills the template from the right, for as long as there are digits or zeros to put in. */
    private String wholePart(String digits) {
        int firstZero = whole.contains("0") ? whole.indexOf('0') : whole.length();
        StringBuilder part = new StringBuilder();
        int left = digits.length();
        for (int at = whole.length() - 1; at >= 0 && (left > 0 || at >= firstZero); at--) {
            part.append(whole.charAt(at) == ',' ? ',' : left > 0 ? digits.charAt(--left) : '0');
        }
        return part.reverse().toString();
    }

    private String signed(String padding, String number, boolean negative) {
        String blank = bare ? "" : " ";
        String minus = negative ? "-" : blank;
        String sign = negative ? "-" : "+";
        return switch (leadingSign + "|" + trailingSign) {
            case "S|" -> padding + sign + number;
            case "MI|" -> minus + padding + number;
            case "|S" -> padding + number + sign;
            case "|MI" -> padding + number + minus;
            case "|PR" -> padding + (negative ? "<" + number + ">" : blank + number + blank);
            default -> padding + minus + number;
        };
    }
}
