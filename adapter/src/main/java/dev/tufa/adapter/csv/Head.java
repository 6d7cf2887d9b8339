package dev.tufa.adapter.csv;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.value.Utf8;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first rows of a file as one dialect splits them, without the empty ones. */
record Head(Dialect dialect, List<Head.Row> rows) {
    private static final int MOST_ROWS = 200;
    private static final int MOST_BYTES = 1 << 20;
    private static final int FEWEST_ROWS = 4;

    /**
     * One record.
     *
     * @param end the offset after its line break
     * @param afterGap whether an empty row comes before it
     * @param fault what makes it unreadable, if anything
     */
    record Row(
            long start,
            long end,
            List<Cell> cells,
            boolean afterGap,
            @Nullable Fault fault) {
        int width() {
            return cells.size();
        }

        String text(int column) {
            return cells.get(column).text();
        }

        int filled() {
            return (int) cells.stream().filter(cell -> !cell.text().isEmpty()).count();
        }

        /** Whether it has so many fields, perhaps with one more delimiter. */
        boolean fits(int width) {
            return fault == null
                    && (width() == width || (width() == width + 1 && text(width).isEmpty()));
        }
    }

    /**
     * One field.
     *
     * @param text without padding
     * @param leading whether there is padding before it, outside any quotes
     */
    record Cell(String text, boolean quoted, boolean leading, boolean trailing) {
        boolean isPadded() {
            return leading || trailing;
        }

        /** Whether it could name a column. */
        boolean isName() {
            return looksLikeName(text);
        }
    }

    /** Whether text could name a column, and is no number or date. */
    static boolean looksLikeName(String text) {
        return !text.isEmpty() && "0123456789+-.".indexOf(text.charAt(0)) < 0;
    }

    static Head read(CsvText text, Dialect dialect, long start) {
        List<Row> rows = new ArrayList<>();
        try (RecordScanner scanner = new RecordScanner(text, dialect, start, text.end())) {
            boolean afterGap = false;
            while (rows.size() < FEWEST_ROWS || (rows.size() < MOST_ROWS && scanner.offset() - start < MOST_BYTES)) {
                RecordBlock block = scanner.next(1);
                if (block.recordCount() == 0) {
                    break;
                } else if (!block.isBlank(0)) {
                    rows.add(row(block, scanner.offset(), afterGap));
                }
                afterGap = block.isBlank(0);
            }
        } catch (TufaException e) {
            // A quote that is never closed. If this dialect is chosen all the same, reading the rows reports it.
            if (e.state() != SqlState.BAD_FILE_FORMAT) {
                throw e;
            }
        }
        return new Head(dialect, rows);
    }

    private static Row row(RecordBlock block, long end, boolean afterGap) {
        List<Cell> cells = new ArrayList<>();
        for (int field = 0; field < block.width(0); field++) {
            int start = block.trimmedStart(field);
            int stop = block.trimmedEnd(field, start);
            boolean quoted = block.isQuoted(field);
            boolean leading = quoted ? block.bytes[block.start(field) - 2] == ' ' : start > block.start(field);
            cells.add(new Cell(
                    Utf8.decode(block.bytes, start, stop), quoted, leading, !quoted && stop < block.end(field)));
        }
        Fault fault = null;
        if (!block.utf8) {
            fault = Fault.ofEncoding(block.offset(0), null, "the line");
        } else if (block.isMalformed(0)) {
            fault = Fault.ofQuotes(block.offset(0));
        }
        return new Row(block.offset(0), end, cells, afterGap, fault);
    }

    /** Returns the rows from one on. */
    List<Row> from(int first) {
        return rows.subList(Math.min(first, rows.size()), rows.size());
    }
}
