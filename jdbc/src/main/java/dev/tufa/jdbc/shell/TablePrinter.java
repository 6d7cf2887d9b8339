package dev.tufa.jdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.type.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Prints every row and value whole, a page at a time. Columns widen from one page to the next if they must. */
final class TablePrinter implements Printer {
    private static final long PAGE_BYTES = 8 << 20;
    private static final int BYTES_PER_CELL = 48;
    private static final Pattern MARKUP = Pattern.compile("[\\\\|*`~<\\[&$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");
    private static final Pattern LINE_BREAK = Pattern.compile("\r\n|[\r\n]");

    private final TextRows text;
    private final Grid grid;
    private final boolean markdown;
    private final OutputStream out;
    private final List<String[]> page = new ArrayList<>();
    private long pageBytes;
    private boolean begun;

    TablePrinter(Schema schema, ZoneId zone, boolean markdown, OutputStream out) {
        this.text = new TextRows(schema, zone, markdown ? TablePrinter::escapeMarkdown : Cells::visible);
        this.grid = text.newGrid();
        this.markdown = markdown;
        this.out = out;
    }

    private static String escapeMarkdown(String value) {
        String inert = MARKUP.matcher(value).replaceAll("\\\\$0");
        return Cells.visible(LINE_BREAK.matcher(inert).replaceAll("<br>"));
    }

    @Override
    public void add(MaterializedBatch batch) throws IOException {
        for (String[] row : text.of(batch, 0, batch.rowCount())) {
            grid.widenFor(row);
            page.add(row);
            for (String cell : row) {
                pageBytes += BYTES_PER_CELL + cell.length();
            }
        }
        if (pageBytes > PAGE_BYTES) {
            printPage();
        }
    }

    @Override
    public void finish() throws IOException {
        printPage();
        print(markdown ? "\n" : grid.rule());
    }

    private void printPage() throws IOException {
        if (!begun) {
            print(markdown ? grid.header() + grid.markdownRule() : grid.rule() + grid.header() + grid.rule());
            begun = true;
        }
        for (String[] row : page) {
            print(grid.line(row));
        }
        page.clear();
        pageBytes = 0;
    }

    private void print(String lines) throws IOException {
        out.write(lines.getBytes(UTF_8));
    }
}
