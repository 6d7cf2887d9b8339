package dev.tufa.adapter.csv;

import com.google.common.base.Ascii;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.value.Utf8;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the records of a range that are rows of the table: not empty, of its width, and valid text. */
final class RowReader implements AutoCloseable {
    /** Hears of a bad row, which is left out unless this throws. */
    interface BadRows {
        BadRows IGNORE = (fault, line) -> {};

        void add(Fault fault, String line);

        static BadRows failIn(CsvText text) {
            return (fault, line) -> {
                throw text.error(fault);
            };
        }
    }

    private final RecordScanner scanner;
    private final Layout layout;
    private final List<ColumnReader> checks;
    private final BadRows badRows;
    private final Vector scratch = new Vector();
    /** Set while the latest row that is not blank looks like totals. */
    private @Nullable Fault totals;

    /**
     * Takes over a scanner.
     *
     * @param checks columns in which a value that does not fit makes its row a bad one
     */
    RowReader(RecordScanner scanner, Layout layout, List<ColumnReader> checks, BadRows badRows) {
        this.scanner = scanner;
        this.layout = layout;
        this.checks = checks;
        this.badRows = badRows;
    }

    /** Returns from 1 to {@code most} rows, valid until the next call, or null after the last. */
    @Nullable
    RecordBlock next(int most, Runnable checkCancelled) {
        for (RecordBlock block = scanner.next(most); block.recordCount() > 0; block = scanner.next(most)) {
            checkCancelled.run();
            sift(block);
            if (block.recordCount() > 0) {
                noteTotals(block);
                return block;
            }
        }
        if (totals != null && scanner.endsText()) {
            throw scanner.error(totals);
        }
        return null;
    }

    private void noteTotals(RecordBlock block) {
        int last = block.recordCount() - 1;
        while (last >= 0 && block.isBlank(last)) {
            last--;
        }
        if (last >= 0 && !layout.allows(Layout.Leniency.LAST_TOTALS)) {
            totals = Totals.isRow(block, last) ? Totals.fault(block, last) : null;
        }
    }

    private void sift(RecordBlock block) {
        boolean sound = block.isSound();
        int width = layout.width();
        byte delimiter = layout.dialect().delimiter();
        boolean skipsTotals = layout.allows(Layout.Leniency.SKIP_TOTALS);
        for (int record = 0; record < block.recordCount(); record++) {
            if (skipsTotals && Totals.isRow(block, record)) {
                block.drop(record);
            } else if (!sound || block.width(record) != width || block.startsBlank(record, delimiter)) {
                inspect(block, record);
            }
        }
        block.compact();
        for (ColumnReader check : checks) {
            check.read(block, scratch, (record, fault) -> reject(block, record, fault));
        }
        block.compact();
    }

    private void inspect(RecordBlock block, int record) {
        if (block.isBlank(record) && isEmptyRow(block, record)) {
            block.drop(record);
            return;
        }
        Fault fault = faultOf(block, record);
        if (fault != null) {
            reject(block, record, fault);
        } else if (block.width(record) < layout.width()) {
            block.pad(record, layout.width());
        }
    }

    /** In one column an empty line is a NULL. In more, {@link CsvWriter} puts an empty line before a row of NULLs. */
    private boolean isEmptyRow(RecordBlock block, int record) {
        return block.width(record) != layout.width()
                || (layout.width() > 1
                        && layout.allows(Layout.Leniency.SKIP_EMPTY_ROWS)
                        && !block.followsEmptyLine(record));
    }

    private @Nullable Fault faultOf(RecordBlock block, int record) {
        int width = layout.width();
        int found = block.width(record);
        for (int column = 0; !block.utf8 && column < found; column++) {
            int field = block.field(record, column);
            if (!block.isUtf8(field)) {
                return Fault.ofEncoding(
                        block.offset(record),
                        column < width ? layout.names().get(column) : null,
                        Utf8.quote(block.bytes, block.start(field), block.end(field)));
            }
        }
        if (block.isMalformed(record)) {
            return Fault.ofQuotes(block.offset(record));
        }
        boolean fits = found == width
                || (found < width && layout.allows(Layout.Leniency.NULL_PADDING))
                || (found == width + 1
                        && layout.allows(Layout.Leniency.TRAILING_DELIMITER)
                        && block.endsWithDelimiter(record));
        return fits ? null : wrongWidth(block, record);
    }

    private Fault wrongWidth(RecordBlock block, int record) {
        return Fault.ofLayout(
                block.offset(record),
                ("expected %d fields but found %d in \"%s\"; check the options delimiter ('%c') and skip, quote values that"
                                + " hold the delimiter, or collect such rows with store_rejects")
                        .formatted(
                                layout.width(),
                                block.width(record),
                                Ascii.truncate(block.line(record), 60, "..."),
                                (char) layout.dialect().delimiter()));
    }

    private void reject(RecordBlock block, int record, Fault fault) {
        if (block.drop(record)) {
            badRows.add(fault, block.line(record));
        }
    }

    /** Returns the offset up to which the text has been read. */
    long offset() {
        return scanner.offset();
    }

    @Override
    public void close() {
        scanner.close();
    }
}
