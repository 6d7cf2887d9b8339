package dev.tufa.adapter.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.UniqueNames;
import dev.tufa.adapter.text.Notation;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out from a file's first rows whatever its options leave open: the delimiter, titles, the header, padding. */
final class LayoutFinder {
    /** Of two that fit equally well, the earlier wins, being the less likely to occur within values. */
    private static final String DELIMITERS = "\t|;,";
    /** For given columns the usual delimiter has the first say. */
    private static final String DELIMITERS_OF_COLUMNS = ",\t|;";

    private final CsvText text;
    private final CsvOptions options;
    private final @Nullable Schema columns;
    private final boolean copy;
    private final Notation notation;
    private final Opening opening;

    /**
     * The first rows under one delimiter.
     *
     * @param titles how many of them come before the table
     */
    private record Attempt(Head head, Headers headers, int titles, int width) {
        List<Head.Row> table() {
            return head.from(titles);
        }

        long evenRows() {
            return width == 1
                    ? 0
                    : table().stream().filter(row -> row.fits(width)).count();
        }
    }

    /** Makes a finder for a file whose columns may be given, by COPY or by an option. */
    LayoutFinder(CsvText text, CsvOptions options, @Nullable Schema columns, boolean copy) {
        this.text = text;
        this.options = options;
        this.columns = columns;
        this.copy = copy;
        this.notation = options.notation();
        this.opening = Opening.read(text, options.given().number("skip", 0, Long.MAX_VALUE, 0));
    }

    Layout find() {
        Attempt attempt = bestAttempt();
        List<Head.Row> table = attempt.table();
        Head.Row header = !table.isEmpty() && hasHeader(attempt) ? table.get(0) : null;
        if (header != null) {
            checkReadable(attempt.head().rows().subList(0, attempt.titles() + 1));
        }
        int width = attempt.width();
        int first = attempt.titles() + (header == null ? 0 : skipsUnits(attempt) ? 2 : 1);
        List<Head.Row> rest = attempt.head().from(first);
        List<Head.Row> data = rest.stream().filter(row -> row.fits(width)).toList();
        boolean padded = isPadded(attempt, header, first, data);
        List<String> written = writtenNames(header, width);
        int named = width;
        while (columns == null && named > 0 && written.get(named - 1).isEmpty()) {
            named--;
        }
        return new Layout(
                attempt.head().dialect().withPadding(padded),
                header == null
                        ? opening.end()
                        : attempt.head().rows().get(first - 1).end(),
                rest.isEmpty() ? Math.max(1, text.estimatedBytes()) : meanLength(rest),
                columns != null ? columns.names() : UniqueNames.of(written),
                named,
                trimmed(padded, data, width),
                options.nullTexts(),
                notation,
                leniencies(attempt, data));
    }

    private static double meanLength(List<Head.Row> rows) {
        return Math.max(
                1.0, (double) (rows.get(rows.size() - 1).end() - rows.get(0).start()) / rows.size());
    }

    private Attempt bestAttempt() {
        Dialect given = options.dialect();
        Character named = options.given().has("delimiter") ? null : opening.delimiter();
        if (named != null || !options.detects("delimiter")) {
            return attempt(named == null ? given : given.withDelimiter(named));
        }
        Attempt best = null;
        for (char delimiter : (columns == null ? DELIMITERS : DELIMITERS_OF_COLUMNS).toCharArray()) {
            if (delimiter != given.quote() && delimiter != given.escape()) {
                Attempt attempt = attempt(given.withDelimiter(delimiter));
                boolean usual = delimiter == ',' && (best == null || best.evenRows() == 0);
                best = best == null || usual || attempt.evenRows() > best.evenRows() ? attempt : best;
            }
        }
        return requireNonNull(best).width() == 1 ? oneColumn(best) : best;
    }

    /** Below a single name, the commas in numbers are decimal marks or thousands separators. */
    private Attempt oneColumn(Attempt withCommas) {
        List<Head.Row> rows = withCommas.table();
        if (rows.stream().allMatch(row -> row.width() == 1) || rows.get(0).width() > 1) {
            return withCommas;
        }
        Attempt whole = attempt(withCommas.head().dialect().withDelimiter(';'));
        boolean numbers = whole.table().stream().allMatch(row -> row.width() == 1)
                && !whole.headers().isText(1, 1, 0);
        return numbers ? whole : withCommas;
    }

    private Attempt attempt(Dialect dialect) {
        Head head = Head.read(text, dialect.withPadding(options.given().flag("trim", !copy)), opening.end());
        Headers headers = new Headers(head, options.nullTexts(), notation);
        int titles = 0;
        if (options.detects("skip") && options.given().flag("header", true)) {
            titles = columns == null ? headers.countTitles(false) : titlesAbove(columns, headers);
        }
        int width = columns != null
                ? columns.size()
                : head.rows().isEmpty() ? 1 : head.rows().get(titles).width();
        return new Attempt(head, headers, titles, width);
    }

    private static int titlesAbove(Schema columns, Headers headers) {
        int titles = headers.findNames(columns);
        if (titles >= 0) {
            return titles;
        }
        titles = headers.countTitles(true);
        return titles > 0 && headers.isHeaderOf(titles, columns, 1) ? titles : 0;
    }

    private boolean hasHeader(Attempt attempt) {
        int first = attempt.titles();
        if (!options.detects("header")) {
            return options.flag("header");
        } else if (columns == null) {
            refuseTitle(attempt.table().get(0));
            return first > 0 || attempt.headers().isHeader(first);
        } else if (attempt.headers().findNames(columns) != first) {
            return first > 0 || attempt.headers().isHeaderOf(first, columns, copy ? 2 : 1);
        } else if (!attempt.headers().hasNamesInOrder(first, columns)) {
            throw text.error(Fault.ofLayout(
                    attempt.table().get(0).start(),
                    "the header has the columns in another order than " + columns.names() + "; list them in the file's"
                            + " order, or set the option header to match them by position"));
        }
        return true;
    }

    /** Whether the row below the header is left out. Units taken for data would turn their columns into text. */
    private boolean skipsUnits(Attempt attempt) {
        if (attempt.table().size() < 2) {
            return false;
        } else if (options.detects("skip_units") && attempt.headers().isUnits(attempt.titles() + 1, attempt.width())) {
            throw text.error(Fault.ofLayout(
                    attempt.table().get(1).start(),
                    "the row below the header looks like units; set the option skip_units to true to leave it out, or"
                            + " to false to read it as data"));
        }
        return options.flag("skip_units");
    }

    /** A spreadsheet pads a title to the table's width. Taken for the header, it would turn every column into text. */
    private void refuseTitle(Head.Row first) {
        if (first.width() > 2 && first.filled() == 1 && first.cells().get(0).isName()) {
            throw text.error(Fault.ofLayout(
                    first.start(),
                    "\"%s\" looks like a title, but no header follows it; set the option skip or header"
                            .formatted(Ascii.truncate(first.text(0), 60, "..."))));
        }
    }

    /** A title may be quoted anyhow, but not be in another encoding. UTF-16 without a mark shows as zero bytes. */
    private void checkReadable(List<Head.Row> titlesAndHeader) {
        Head.Row header = titlesAndHeader.get(titlesAndHeader.size() - 1);
        for (Head.Row row : titlesAndHeader) {
            Fault fault = row.fault();
            if (fault != null && (row.equals(header) || fault.state() == SqlState.INVALID_ENCODING)) {
                throw text.error(fault);
            } else if (row.text(0).indexOf(0) >= 0) {
                throw text.error(Fault.ofEncoding(row.start(), null, "a line with zero bytes"));
            }
        }
    }

    private boolean isPadded(Attempt attempt, Head.@Nullable Row header, int first, List<Head.Row> data) {
        if (!options.detects("trim")) {
            return options.flag("trim");
        }
        int width = attempt.width();
        return Padding.isCertain(header, data)
                || (!copy && Padding.followsEveryDelimiter(data, width))
                || Padding.surroundsValues(
                        data, width, column -> attempt.headers().isText(first, width, column));
    }

    private Set<Integer> trimmed(boolean padded, List<Head.Row> data, int width) {
        return IntStream.range(0, width)
                .filter(column -> padded || (!copy && options.detects("trim") && Padding.hasSlips(data, column)))
                .boxed()
                .collect(Collectors.toSet());
    }

    private List<String> writtenNames(Head.@Nullable Row header, int width) {
        List<String> given = options.given().list("names");
        if (given.size() > width) {
            throw FileOptions.invalid("names", "for the file's %d columns".formatted(width), given);
        }
        List<String> names = new ArrayList<>(given);
        for (int column = names.size(); column < width; column++) {
            names.add(header == null || column >= header.width() ? "" : header.text(column));
        }
        return names;
    }

    private Set<Layout.Leniency> leniencies(Attempt attempt, List<Head.Row> data) {
        Set<Layout.Leniency> allowed = EnumSet.noneOf(Layout.Leniency.class);
        if (copy || (!data.isEmpty() && data.stream().allMatch(row -> row.width() > attempt.width()))) {
            allowed.add(Layout.Leniency.TRAILING_DELIMITER);
        }
        if (options.flag("null_padding")) {
            allowed.add(Layout.Leniency.NULL_PADDING);
        }
        if (options.given().flag("skip_empty_rows", !copy || emptyRowsAreLayout(attempt))) {
            allowed.add(Layout.Leniency.SKIP_EMPTY_ROWS);
        }
        if (!options.detects("skip_totals")) {
            allowed.add(options.flag("skip_totals") ? Layout.Leniency.SKIP_TOTALS : Layout.Leniency.LAST_TOTALS);
        }
        if (options.flag("ignore_errors") || options.storesRejects()) {
            allowed.add(Layout.Leniency.SKIP_BAD_ROWS);
        }
        return allowed;
    }

    /** A database writes a row of NULLs as bare delimiters, and COPY must not lose it. */
    private boolean emptyRowsAreLayout(Attempt attempt) {
        return opening.hasSpreadsheetSigns()
                || attempt.titles() > 0
                || attempt.head().dialect().delimiter() == ';'
                || !requireNonNull(columns).types().stream().allMatch(Type::nullable);
    }
}
