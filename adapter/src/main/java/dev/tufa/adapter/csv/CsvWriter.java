package dev.tufa.adapter.csv;

import dev.tufa.adapter.file.FileWriter;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Writes rows so that reading them gives back the same values, NULL and the empty string included. */
final class CsvWriter implements FileWriter {
    private final Schema columns;
    private final WritingStyle style;
    private final OutputStream out;
    private final ZoneId zone;

    CsvWriter(Schema columns, CsvOptions options, OutputStream out, ZoneId zone) {
        this.columns = columns;
        this.style = WritingStyle.of(options, columns);
        this.out = out;
        this.zone = zone;
    }

    @Override
    public void start() throws IOException {
        Lines lines = new Lines(style);
        if (style.spreadsheet()) {
            lines.putRaw("\uFEFF".getBytes(StandardCharsets.UTF_8));
        }
        if (style.header()) {
            for (String name : columns.names()) {
                byte[] text = name.getBytes(StandardCharsets.UTF_8);
                lines.putText(text, 0, text.length, !Head.looksLikeName(name));
            }
            lines.endRow();
        }
        lines.writeTo(out);
    }

    @Override
    public Block encode(List<MaterializedBatch> batches) {
        Lines lines = new Lines(style);
        Vector[] scratch = Vector.array(columns.size());
        CellWriter[] cells = new CellWriter[columns.size()];
        Arrays.setAll(
                cells,
                column -> new CellWriter(
                        columns.type(column), style, style.quoted().contains(column), zone));
        for (MaterializedBatch batch : batches) {
            for (int column = 0; column < cells.length; column++) {
                cells[column].use(batch.read(column, scratch[column]));
            }
            encodeRows(cells, batch.rowCount(), lines);
        }
        return () -> lines.writeTo(out);
    }

    private void encodeRows(CellWriter[] cells, int rowCount, Lines lines) {
        boolean marksNullRows = cells.length > 1 && style.nullText().isEmpty() && !style.spreadsheet();
        for (int row = 0; row < rowCount; row++) {
            if (marksNullRows && isAllNull(cells, row)) {
                // Bare delimiters alone are what a spreadsheet writes for an empty row, which is skipped when read.
                lines.putRaw(new byte[] {'\n'});
            }
            for (CellWriter cell : cells) {
                cell.write(row, lines);
            }
            lines.endRow();
        }
    }

    private static boolean isAllNull(CellWriter[] cells, int row) {
        for (CellWriter cell : cells) {
            if (!cell.isNull(row)) {
                return false;
            }
        }
        return true;
    }
}
