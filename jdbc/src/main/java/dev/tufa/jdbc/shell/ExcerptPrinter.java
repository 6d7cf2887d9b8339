package dev.tufa.jdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.type.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.IntSupplier;

/** Prints a table that fits a terminal: of a long result the first and the last rows, and of long texts the start. */
final class ExcerptPrinter implements Printer {
    private final TextRows text;
    private final Grid grid;
    private final int headRows;
    private final int tailRows;
    private final IntSupplier lineWidth;
    private final OutputStream out;
    private final List<String[]> head = new ArrayList<>();
    private final Queue<String[]> tail = new ArrayDeque<>();
    private boolean skipsRows;
    private boolean narrowed;

    ExcerptPrinter(Schema schema, ZoneId zone, int maxRows, IntSupplier lineWidth, OutputStream out) {
        this.text = new TextRows(schema, zone, Cells::visible);
        this.grid = text.newGrid();
        this.tailRows = maxRows / 2;
        this.headRows = maxRows - tailRows;
        this.lineWidth = lineWidth;
        this.out = out;
    }

    @Override
    public void add(MaterializedBatch batch) {
        int headEnd = Math.min(batch.rowCount(), headRows - head.size());
        int tailStart = Math.max(headEnd, batch.rowCount() - tailRows);
        head.addAll(text.of(batch, 0, headEnd));
        tail.addAll(text.of(batch, tailStart, batch.rowCount()));
        skipsRows |= tailStart > headEnd || tail.size() > tailRows;
        while (tail.size() > tailRows) {
            tail.remove();
        }
    }

    @Override
    public void finish() throws IOException {
        List<String[]> rows = new ArrayList<>(head);
        if (skipsRows) {
            String[] gap = new String[grid.columns()];
            Arrays.fill(gap, Cells.ELLIPSIS);
            rows.add(gap);
        }
        rows.addAll(tail);
        rows.forEach(grid::widenFor);
        narrowed = grid.fit(lineWidth.getAsInt());
        out.write((grid.rule() + grid.header() + grid.rule()).getBytes(UTF_8));
        for (String[] row : rows) {
            out.write(grid.line(row).getBytes(UTF_8));
        }
        out.write(grid.rule().getBytes(UTF_8));
    }

    @Override
    public String omissions() {
        List<String> shown = new ArrayList<>();
        if (skipsRows) {
            shown.add(Presenter.count(head.size() + tail.size(), "row"));
        }
        if (grid.shownColumns() < grid.columns()) {
            shown.add(grid.shownColumns() + " of " + grid.columns() + " columns");
        }
        if (!shown.isEmpty()) {
            return "Showing " + String.join(" and ", shown);
        }
        return narrowed ? "Long values are cut" : "";
    }
}
