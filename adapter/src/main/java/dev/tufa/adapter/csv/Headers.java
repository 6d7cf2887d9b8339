package dev.tufa.adapter.csv;

import com.google.common.base.CharMatcher;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.tufa.adapter.text.Evidence;
import dev.tufa.adapter.text.Notation;
import dev.tufa.adapter.text.Reading;
import dev.tufa.adapter.text.ValueReader;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells titles, headers and data apart in the first rows of a file. */
final class Headers {
    private static final int MOST_TITLE_ROWS = 30;
    private static final CharMatcher NAME_CHARACTERS = CharMatcher.forPredicate(Character::isLetterOrDigit);
    /** A mark for a missing value, or a value in another spelling than those below it. */
    private static final Pattern NO_UNIT = Pattern.compile("(?i)n/?a|null|none|\\?|\\W*\\d.*");

    private final Head head;
    private final List<Head.Row> rows;
    private final List<String> nullTexts;
    private final Notation notation;

    Headers(Head head, List<String> nullTexts, Notation notation) {
        this.head = head;
        this.rows = head.rows();
        this.nullTexts = nullTexts;
        this.notation = notation;
    }

    /**
     * Returns how many rows are titles or notes above a header.
     *
     * @param needsTypes whether only a name above numbers or dates will do as proof
     */
    int countTitles(boolean needsTypes) {
        int width = usualWidth();
        for (int index = 1; index < Math.min(rows.size(), MOST_TITLE_ROWS); index++) {
            Head.Row row = rows.get(index);
            if (row.width() == width
                    && row.filled() > 1
                    && standsOutFrom(rows.subList(0, index), row)
                    && row.cells().stream()
                            .allMatch(cell -> cell.isName() || cell.text().isEmpty())
                    && (headsTypedColumns(index) || (!needsTypes && headsText(index)))) {
                return index;
            }
        }
        return 0;
    }

    private int usualWidth() {
        Multiset<Integer> widths = LinkedHashMultiset.create();
        rows.stream().filter(row -> row.width() > 1).forEach(row -> widths.add(row.width()));
        return widths.entrySet().stream()
                .max(Comparator.comparingInt(Multiset.Entry::getCount))
                .map(Multiset.Entry::getElement)
                .orElse(1);
    }

    private static boolean standsOutFrom(List<Head.Row> above, Head.Row header) {
        return above.stream()
                .allMatch(row -> row.filled() < header.filled() || row.width() != header.width() || isComment(row));
    }

    private static boolean isComment(Head.Row row) {
        return row.text(0).startsWith("# ");
    }

    private boolean headsTypedColumns(int index) {
        Head.Row row = rows.get(index);
        // The first column may be an index, without a name.
        return row.filled() + (row.text(0).isEmpty() ? 1 : 0) >= mostFilled(index + 1)
                && IntStream.range(0, row.width()).anyMatch(column -> namesTypedColumn(index, column));
    }

    /** Where all is text, only the shape tells. Two fields under one could as well be one column that has commas. */
    private boolean headsText(int index) {
        Head.Row row = rows.get(index);
        List<Head.Row> above = rows.subList(0, index);
        boolean setApart = row.afterGap() || above.stream().allMatch(Headers::isComment);
        boolean lone = above.stream().allMatch(title -> title.filled() == 1)
                && row.width() > 2
                && head.dialect().delimiter() != '|';
        return row.filled() >= mostFilled(index + 1)
                && (lone
                        || (setApart
                                && above.stream()
                                        .allMatch(title -> title.filled() < row.filled() || isComment(title))));
    }

    private int mostFilled(int first) {
        int width = rows.get(first - 1).width();
        return head.from(first).stream()
                .filter(row -> row.width() == width)
                .mapToInt(Head.Row::filled)
                .max()
                .orElse(0);
    }

    /** Whether a row is all names, or has a name above a column that is otherwise not text. */
    boolean isHeader(int index) {
        Head.Row row = rows.get(index);
        boolean anyName = false;
        boolean anyValue = false;
        for (int column = 0; column < row.width(); column++) {
            if (namesTypedColumn(index, column)) {
                return true;
            }
            boolean name = (isName(row, column) && isText(index, column)) || isQuotedName(index, column);
            anyName |= name;
            anyValue |= !name && !row.text(column).isEmpty();
        }
        return anyName && !anyValue;
    }

    /** Whether a row has only words above columns of numbers or dates, and either nothing else or brackets. */
    boolean isUnits(int index, int width) {
        Head.Row row = rows.get(index);
        if (width == 1 || !row.fits(width) || rows.size() < index + 3) {
            return false;
        }
        int units = 0;
        int bracketed = 0;
        for (int column = 0; column < width; column++) {
            String cell = row.text(column);
            if (isNull(cell) || isText(index + 1, width, column)) {
                continue;
            } else if (!isText(index, width, column) || NO_UNIT.matcher(cell).matches()) {
                return false;
            }
            units++;
            bracketed += cell.startsWith("(") || cell.startsWith("[") ? 1 : 0;
        }
        return units > 0 && (units == row.filled() || units == bracketed);
    }

    /** Needless quotes tell a name such as "2024" from the values below it, which have none. */
    private boolean isQuotedName(int index, int column) {
        Head.Row row = rows.get(index);
        return row.cells().get(column).quoted()
                && !row.text(column).isEmpty()
                && row.text(column).indexOf(head.dialect().delimiter()) < 0
                && index + 1 < rows.size()
                && head.from(index + 1).stream()
                        .filter(below -> below.fits(row.width()))
                        .noneMatch(below -> below.cells().get(column).quoted());
    }

    private boolean namesTypedColumn(int index, int column) {
        return isName(rows.get(index), column)
                && isText(index, column)
                && !isText(index + 1, rows.get(index).width(), column);
    }

    private boolean isName(Head.Row row, int column) {
        return row.cells().get(column).isName() && !nullTexts.contains(row.text(column));
    }

    private boolean isText(int first, int column) {
        return isText(first, rows.get(first).width(), column);
    }

    /** Whether a column is text, or empty, in the rows of a width from one on. */
    boolean isText(int first, int width, int column) {
        Evidence evidence = new Evidence(notation);
        for (Head.Row row : head.from(first)) {
            if (row.fits(width) && !evidence.isText() && !isNull(row.text(column))) {
                byte[] text = row.text(column).getBytes(StandardCharsets.UTF_8);
                evidence.add(text, 0, text.length);
            }
        }
        return evidence.reading().type().kind() == Kind.VARCHAR;
    }

    private boolean isNull(String text) {
        return text.isEmpty() || nullTexts.contains(text);
    }

    /** Returns the row that has the names of given columns, in any order, with only titles above it; or -1. */
    int findNames(Schema columns) {
        for (int index = 0; index < Math.min(rows.size(), MOST_TITLE_ROWS); index++) {
            Head.Row row = rows.get(index);
            if (row.fits(columns.size())
                    && standsOutFrom(rows.subList(0, index), row)
                    && Set.copyOf(namesIn(row, columns)).equals(Set.copyOf(simplified(columns.names())))) {
                return index;
            }
        }
        return -1;
    }

    /** Whether a row has the names of given columns, each in its place. */
    boolean hasNamesInOrder(int index, Schema columns) {
        return namesIn(rows.get(index), columns).equals(simplified(columns.names()));
    }

    /**
     * Whether a row is the header of given columns although it has other names. No cell may be a value of a column that
     * is not text.
     *
     * @param leastSigns how many such columns and equal names it takes, lest a bad first row be dropped as a header
     */
    boolean isHeaderOf(int index, Schema columns, int leastSigns) {
        Head.Row row = rows.get(index);
        if (!row.fits(columns.size())) {
            return false;
        }
        List<String> names = simplified(columns.names());
        List<String> found = namesIn(row, columns);
        int typed = 0;
        int equal = 0;
        for (int column = 0; column < columns.size(); column++) {
            equal += names.get(column).equals(found.get(column)) ? 1 : 0;
            if (columns.type(column).kind() != Kind.VARCHAR) {
                if (!isName(row, column) || isValue(row.text(column), columns.type(column))) {
                    return false;
                }
                typed++;
            }
        }
        return typed > 0 && typed + equal >= leastSigns;
    }

    private boolean isValue(String text, Type type) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        try {
            new ValueReader(Reading.declared(type), notation, ZoneOffset.UTC)
                    .append(bytes, 0, bytes.length, new Vector(type));
            return true;
        } catch (TufaException noValue) {
            return false;
        }
    }

    private static List<String> namesIn(Head.Row row, Schema columns) {
        return simplified(Lists.transform(row.cells().subList(0, columns.size()), Head.Cell::text));
    }

    /** Makes "Unit Price" and unit_price equal. */
    private static List<String> simplified(List<String> names) {
        return names.stream()
                .map(name -> {
                    String letters = NAME_CHARACTERS.retainFrom(name);
                    return (letters.isEmpty() ? name : letters).toLowerCase(Locale.ROOT);
                })
                .toList();
    }
}
