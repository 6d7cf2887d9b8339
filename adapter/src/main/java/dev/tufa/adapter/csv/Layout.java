package dev.tufa.adapter.csv;

import dev.tufa.adapter.text.Notation;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * Where a file's rows are and how they are written: all that reading needs but the types.
 *
 * @param dataStart the offset after any title and header
 * @param rowBytes the mean length of the first rows
 * @param names one for each field of a row
 * @param namedColumns how many columns are left without those at the end that have no name in the file
 * @param trimmed the columns whose unquoted text loses the padding around it
 * @param nullTexts the unquoted fields that stand for NULL
 */
record Layout(
        Dialect dialect,
        long dataStart,
        double rowBytes,
        List<String> names,
        int namedColumns,
        Set<Integer> trimmed,
        List<String> nullTexts,
        Notation notation,
        Set<Leniency> leniencies)
        implements Serializable {
    /** What to make of a row that is not a value for each column. */
    enum Leniency {
        /** One more delimiter may end it. */
        TRAILING_DELIMITER,
        /** A short row gets NULLs. */
        NULL_PADDING,
        /** A row of bare delimiters is skipped, rather than read as NULLs. */
        SKIP_EMPTY_ROWS,
        /** Rows that look like {@link Totals} are skipped. */
        SKIP_TOTALS,
        /** The last row is data even if it looks like totals. */
        LAST_TOTALS,
        SKIP_BAD_ROWS
    }

    Layout {
        names = List.copyOf(names);
        trimmed = Set.copyOf(trimmed);
        nullTexts = List.copyOf(nullTexts);
        leniencies = Set.copyOf(leniencies);
    }

    int width() {
        return names.size();
    }

    boolean allows(Leniency leniency) {
        return leniencies.contains(leniency);
    }

    long estimateRows(CsvText text) {
        return (long) Math.ceil((double) Math.max(0, text.estimatedBytes() - dataStart) / rowBytes);
    }
}
