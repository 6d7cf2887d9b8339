package dev.tufa.adapter.csv;

import dev.tufa.adapter.file.FileDescription;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Works out a file's delimiter, header and types. Types come from every row, so no later value can refute them. */
final class Sniffer {
    /** Of two that fit equally well, the earlier wins, being the less likely to occur within values. */
    private static final char[] DELIMITERS = {'\t', '|', ';', ','};

    private static final int SAMPLE_RECORDS = 100;

    private final CsvFile file;
    private final Environment environment;
    private final Cancellation cancellation;
    private final LongAdder rowsAfterFirst = new LongAdder();

    Sniffer(CsvFile file, Environment environment, Cancellation cancellation) {
        boolean given = file.options().givenDelimiter() != null;
        this.file = given ? file : file.with(file.options().withDelimiter(findDelimiter(file)));
        this.environment = environment;
        this.cancellation = cancellation;
    }

    private static char findDelimiter(CsvFile file) {
        char best = ',';
        int bestScore = 0;
        for (char delimiter : DELIMITERS) {
            if (delimiter != file.options().quote()) {
                int score = countEvenRecords(file.with(file.options().withDelimiter(delimiter)));
                if (score > bestScore) {
                    best = delimiter;
                    bestScore = score;
                }
            }
        }
        return best;
    }

    /** Counts the first records that have as many fields as the very first, if that has more than one. */
    private static int countEvenRecords(CsvFile file) {
        int even = 0;
        try (RecordReader records = openAtFirstLine(file)) {
            RecordBlock block = records.next(1);
            int width = block.recordCount() == 0 ? 0 : block.width(0);
            for (int i = 0; width > 1 && i < SAMPLE_RECORDS && block.recordCount() > 0; i++) {
                even += block.width(0) == width ? 1 : 0;
                block = records.next(1);
            }
            return even;
        } catch (TufaException malformed) {
            // If this delimiter is chosen all the same, reading the whole file reports the fault.
            return even;
        }
    }

    private static RecordReader openAtFirstLine(CsvFile file) {
        return new RecordReader(file, file.firstLine(), file.size(), true);
    }

    FileDescription describe() {
        try (RecordReader records = openAtFirstLine(file)) {
            RecordBlock first = records.next(1);
            if (first.recordCount() == 0) {
                return CsvFormat.description(file, Schema.of(new Field(defaultName(0), Type.VARCHAR)), 0);
            }
            List<String> defaultNames = IntStream.range(0, first.width(0))
                    .mapToObj(Sniffer::defaultName)
                    .toList();
            records.check(defaultNames, false);
            TypeEvidence[] types = readAfterFirst(defaultNames);
            Boolean given = file.options().givenHeader();
            boolean header = given != null ? given : looksLikeHeader(first, types);
            if (given == null && header) {
                refuseTitle(first);
            }
            List<String> names = header ? names(first) : defaultNames;
            List<Field> fields = new ArrayList<>();
            for (int column = 0; column < types.length; column++) {
                if (!header) {
                    types[column].add(first, column);
                }
                fields.add(new Field(names.get(column), types[column].type()));
            }
            long rows = rowsAfterFirst.sum() + (header ? 0 : 1);
            return CsvFormat.description(file.with(file.options().withHeader(header)), new Schema(fields), rows);
        }
    }

    private TypeEvidence[] readAfterFirst(List<String> names) {
        CsvFile rest = file.with(file.options().withHeader(true));
        RecordRanges ranges = new RecordRanges(rest, environment.tuning().segmentRows());
        TypeEvidence[] total = TypeEvidence.array(names.size());
        IntConsumer task = range -> {
            TypeEvidence[] part = readRange(ranges, range, names);
            synchronized (total) {
                for (int column = 0; column < total.length; column++) {
                    total[column].addAll(part[column]);
                }
            }
        };
        Bindings none = Bindings.NONE;
        try (QueryScope scope = new QueryScope(environment, none, cancellation)) {
            scope.context("CSV type detection", Profile.OFF).parallel(ranges.count(), task);
        }
        return total;
    }

    private TypeEvidence[] readRange(RecordRanges ranges, int range, List<String> names) {
        TypeEvidence[] types = TypeEvidence.array(names.size());
        int batchRows = environment.tuning().batchRows();
        try (RecordReader records = ranges.open(range, names.size())) {
            for (RecordBlock block = records.next(batchRows);
                    block.recordCount() > 0;
                    block = records.next(batchRows)) {
                cancellation.check();
                records.check(names, false);
                for (int column = 0; column < types.length; column++) {
                    types[column].add(block, column);
                }
                rowsAfterFirst.add(block.recordCount());
            }
        }
        return types;
    }

    /** Whether the first record is all names, or has a name above a column that is otherwise not text. */
    private static boolean looksLikeHeader(RecordBlock first, TypeEvidence[] rest) {
        boolean anyName = false;
        boolean anyValue = false;
        for (int column = 0; column < rest.length; column++) {
            if (!isName(first, column)) {
                anyValue |= !first.text(column).isEmpty();
                continue;
            }
            TypeEvidence withFirst = new TypeEvidence();
            withFirst.addAll(rest[column]);
            withFirst.add(first, column);
            if (rest[column].type().kind() != Kind.VARCHAR && withFirst.type().kind() == Kind.VARCHAR) {
                return true;
            }
            anyName |= withFirst.type().kind() == Kind.VARCHAR;
            anyValue |= withFirst.type().kind() != Kind.VARCHAR;
        }
        return anyName && !anyValue;
    }

    /** A spreadsheet pads a title to the table's width. Taken for the header, it would turn every column into text. */
    private void refuseTitle(RecordBlock first) {
        int width = first.width(0);
        if (width > 2
                && IntStream.range(1, width)
                        .allMatch(column -> first.text(column).isBlank())) {
            throw new TufaException(
                    SqlState.BAD_FILE_FORMAT,
                    "file '%s' starts with a title, \"%s\", not with column names; remove the lines above the header"
                            .formatted(file.input().name(), first.text(0)));
        }
    }

    private static boolean isName(RecordBlock first, int column) {
        String text = first.text(column).strip();
        return !first.isNull(column) && !text.isEmpty() && "0123456789+-.".indexOf(text.charAt(0)) < 0;
    }

    private static List<String> names(RecordBlock header) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        for (int column = 0; column < header.width(0); column++) {
            String written = header.text(column).strip();
            String wanted = written.isEmpty() ? defaultName(column) : written;
            String name = wanted;
            for (int suffix = 1; !taken.add(name); suffix++) {
                name = wanted + "_" + suffix;
            }
            names.add(name);
        }
        return names;
    }

    private static String defaultName(int column) {
        return "column" + column;
    }
}
