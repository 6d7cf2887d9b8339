package dev.tufa.adapter.csv;

import com.google.common.base.Ascii;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recognises a row that sums up the others, which would be counted twice if it were taken for data. */
final class Totals {
    private static final byte[][] LABELS = Stream.of(
                    "total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "totale", "totaal")
            .map(label -> label.getBytes(StandardCharsets.UTF_8))
            .toArray(byte[][]::new);
    private static final int LONGEST_LABEL = "grand total:".length();

    private Totals() {}

    /** Whether a record is a label followed by nothing but figures. Needless quotes mark the label as a value. */
    static boolean isRow(RecordBlock block, int record) {
        int label = -1;
        boolean figures = false;
        boolean quotedFigures = false;
        for (int column = 0; column < block.width(record); column++) {
            int field = block.field(record, column);
            int start = block.trimmedStart(field);
            int end = block.trimmedEnd(field, start);
            if (start == end) {
                continue;
            } else if (label < 0 ? !isLabel(block.bytes, start, end) : !isFigure(block.bytes, start, end)) {
                return false;
            }
            figures = label >= 0;
            quotedFigures |= figures && block.isQuoted(field);
            label = figures ? label : field;
        }
        return figures && (quotedFigures || !block.isQuoted(label));
    }

    /** Whether text that is not empty is a label, in any case and perhaps with a colon. */
    static boolean isLabel(byte[] text, int start, int end) {
        if (end - start > LONGEST_LABEL) {
            return false;
        }
        int length = end - start - (text[end - 1] == ':' ? 1 : 0);
        for (byte[] label : LABELS) {
            if (label.length == length && startsWith(text, start, label)) {
                return true;
            }
        }
        return false;
    }

    private static boolean startsWith(byte[] text, int start, byte[] lowerCase) {
        for (int at = 0; at < lowerCase.length; at++) {
            if (Ascii.toLowerCase((char) text[start + at]) != lowerCase[at]) {
                return false;
            }
        }
        return true;
    }

    private static boolean isFigure(byte[] text, int start, int end) {
        return IntStream.range(start, end).anyMatch(at -> text[at] >= '0' && text[at] <= '9');
    }

    static Fault fault(RecordBlock block, int record) {
        return Fault.ofLayout(
                block.offset(record),
                "the last row, \"%s\", looks like totals; set the option skip_totals to true to leave it out, or to false"
                                .formatted(Ascii.truncate(block.line(record), 60, "..."))
                        + " to read it as data");
    }
}
