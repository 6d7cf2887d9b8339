package dev.tufa.jdbc.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.type.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Draws the indented lines of EXPLAIN as a tree, with the measurements of EXPLAIN ANALYZE in columns to its left. */
final class PlanPrinter implements Printer {
    private static final Pattern MEASURED =
            Pattern.compile("(.*) {2}\\(rows=(\\d+) time=(\\S+) memory=(\\S+?)(?: spilled=(\\S+))?\\)");
    private static final List<String> HEADINGS = List.of("rows", "time", "memory", "spilled");
    private static final int INDENT = 2;

    private final TextRows text;
    private final OutputStream out;
    private final List<Line> lines = new ArrayList<>();

    private record Line(int depth, String text, List<String> measurements) {}

    PlanPrinter(Schema schema, ZoneId zone, OutputStream out) {
        this.text = new TextRows(schema, zone, Cells::visible);
        this.out = out;
    }

    @Override
    public void add(MaterializedBatch batch) {
        for (String[] row : text.of(batch, 0, batch.rowCount())) {
            String operator = row[0].stripLeading();
            int depth = (row[0].length() - operator.length()) / INDENT;
            Matcher measured = MEASURED.matcher(operator);
            if (measured.matches()) {
                String rows = String.format(Locale.ROOT, "%,d", Long.parseLong(measured.group(2)));
                String spilled = Strings.nullToEmpty(measured.group(5));
                lines.add(new Line(
                        depth, measured.group(1), List.of(rows, measured.group(3), measured.group(4), spilled)));
            } else {
                lines.add(new Line(depth, operator, List.of("", "", "", "")));
            }
        }
    }

    @Override
    public void finish() throws IOException {
        int[] widths = new int[HEADINGS.size()];
        for (Line line : lines) {
            for (int column = 0; column < widths.length; column++) {
                int length = line.measurements().get(column).length();
                int needed =
                        length == 0 ? 0 : Math.max(length, HEADINGS.get(column).length());
                widths[column] = Math.max(widths[column], needed);
            }
        }
        StringBuilder tree = new StringBuilder(widths[0] == 0 ? "" : columns(HEADINGS, widths) + "operator\n");
        String[] guides = guides();
        for (int i = 0; i < guides.length; i++) {
            Line line = lines.get(i);
            tree.append(columns(line.measurements(), widths))
                    .append(guides[i])
                    .append(line.text())
                    .append('\n');
        }
        out.write(tree.toString().getBytes(UTF_8));
    }

    /** Leaves out the columns that have no width. */
    private static String columns(List<String> values, int[] widths) {
        StringBuilder columns = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            columns.append(widths[column] == 0 ? "" : Cells.pad(values.get(column), widths[column], true) + "  ");
        }
        return columns.toString();
    }

    /** Goes upwards, so that each line knows at which depths a later sibling follows. */
    private String[] guides() {
        String[] guides = new String[lines.size()];
        BitSet continued = new BitSet();
        for (int i = guides.length - 1; i >= 0; i--) {
            int depth = lines.get(i).depth();
            StringBuilder guide = new StringBuilder();
            for (int level = 1; level < depth; level++) {
                guide.append(continued.get(level) ? "│ " : "  ");
            }
            if (depth > 0) {
                guide.append(continued.get(depth) ? "├ " : "└ ");
            }
            guides[i] = guide.toString();
            continued = continued.get(0, depth);
            continued.set(depth);
        }
        return guides;
    }
}
