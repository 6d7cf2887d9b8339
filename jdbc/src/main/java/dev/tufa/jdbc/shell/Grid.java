package dev.tufa.jdbc.shell;

import java.util.Arrays;

/** The columns of a printed table: their names, sides and widths. Numbers stand on the right. */
final class Grid {
    /** The bar and two blanks that each column adds to a line. */
    private static final int MARGIN = 3;

    private static final int NARROWEST_CUT = 10;

    private final String[] names;
    private final boolean[] numeric;
    private final int[] widths;
    private int shownColumns;

    Grid(String[] names, boolean[] numeric) {
        this.names = names;
        this.numeric = numeric;
        this.widths = new int[names.length];
        this.shownColumns = names.length;
        Arrays.fill(widths, 1);
        widenFor(names);
    }

    void widenFor(String[] row) {
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.max(widths[column], Cells.width(row[column]));
        }
    }

    /**
     * Makes lines fit a width, by leaving out the last columns as far as it must and cutting the widest texts. A number
     * is never cut. Returns whether anything is lost.
     */
    boolean fit(int lineWidth) {
        int longest = Arrays.stream(widths).max().orElse(0);
        if (lineWidth(longest) <= lineWidth) {
            return false;
        }
        while (shownColumns > 1 && lineWidth(NARROWEST_CUT) > lineWidth) {
            shownColumns--;
        }
        int cut = NARROWEST_CUT;
        while (cut < longest && lineWidth(cut + 1) <= lineWidth) {
            cut++;
        }
        for (int column = 0; column < widths.length; column++) {
            widths[column] = widthIfCut(column, cut);
        }
        return true;
    }

    private long lineWidth(int cut) {
        long total = 1;
        for (int column = 0; column < shownColumns; column++) {
            total += widthIfCut(column, cut) + MARGIN;
        }
        return total;
    }

    private int widthIfCut(int column, int cut) {
        return numeric[column] ? widths[column] : Math.min(widths[column], cut);
    }

    int shownColumns() {
        return shownColumns;
    }

    int columns() {
        return names.length;
    }

    String header() {
        return line(names);
    }

    String line(String[] row) {
        StringBuilder line = new StringBuilder("|");
        for (int column = 0; column < shownColumns; column++) {
            String text = Cells.cut(row[column], widths[column]);
            line.append(' ')
                    .append(Cells.pad(text, widths[column], numeric[column]))
                    .append(" |");
        }
        return line.append('\n').toString();
    }

    String rule() {
        StringBuilder line = new StringBuilder("+");
        for (int column = 0; column < shownColumns; column++) {
            line.append("-".repeat(widths[column] + 2)).append('+');
        }
        return line.append('\n').toString();
    }

    /** Returns the line under a Markdown table's header, which also tells each column's side. */
    String markdownRule() {
        StringBuilder line = new StringBuilder("|");
        for (int column = 0; column < shownColumns; column++) {
            line.append("-".repeat(widths[column] + 1)).append(numeric[column] ? ":|" : "-|");
        }
        return line.append('\n').toString();
    }
}
