package dev.tufa.sqllogictest;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a value as a script expects it, whichever driver it came from. */
enum CellFormat {
    /** Hides nothing but a real number's digits after the third: a fraction in an integer column shows. */
    EXACT,
    /**
     * As SQLite wrote the corpus: an integer column cuts fractions off, text in a numeric column is the number that it
     * starts with or else 0, and other text is printable ASCII.
     */
    CORPUS;

    private static final Pattern LEADING_NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?");

    /** The current row's value in {@code column}, as the type letter asks. */
    String format(ResultSet result, int column, char type) throws SQLException {
        Object value = result.getObject(column);
        if (value == null) {
            return "NULL";
        }
        if (type != 'T' && value instanceof Boolean truth) {
            return number(truth ? 1 : 0, type);
        }
        if (type != 'T' && value instanceof Number number) {
            return number(number, type);
        }
        String text = text(result, column, value);
        if (type != 'T' && this == CORPUS) {
            Matcher leading = LEADING_NUMBER.matcher(text);
            return number(leading.lookingAt() ? new BigDecimal(leading.group()) : BigDecimal.ZERO, type);
        }
        if (text.isEmpty()) {
            return "(empty)";
        }
        return this == CORPUS ? text.replaceAll("[^ -~]", "@") : text;
    }

    private String number(Number number, char type) {
        if (!Double.isFinite(number.doubleValue())) {
            return number.toString();
        }
        boolean floating = number instanceof Double || number instanceof Float;
        BigDecimal exact = floating ? new BigDecimal(number.doubleValue()) : new BigDecimal(number.toString());
        if (type == 'R') {
            return exact.setScale(3, RoundingMode.HALF_UP).toPlainString();
        }
        return (this == CORPUS ? exact.setScale(0, RoundingMode.DOWN) : exact.stripTrailingZeros()).toPlainString();
    }

    private static String text(ResultSet result, int column, Object value) throws SQLException {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Timestamp || value instanceof LocalDateTime) {
            LocalDateTime timestamp = result.getObject(column, LocalDateTime.class);
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp).replace('T', ' ');
        }
        return value instanceof Boolean ? value.toString() : result.getString(column);
    }
}
