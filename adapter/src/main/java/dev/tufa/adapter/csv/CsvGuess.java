package dev.tufa.adapter.csv;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.Guess;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.adapter.text.Reading;
import dev.tufa.adapter.text.Spelling;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file's description, and which of its ranges are known to agree with it. Thread-safe. */
final class CsvGuess implements Guess {
    private final RecordRanges ranges;
    private final Layout layout;
    private final FileOptions options;
    private final Survey survey;
    private final Survey.Findings findings;
    private final BitSet confirmed = new BitSet();

    /** What a description holds for {@link CsvFormat#open}. */
    record Details(Layout layout, List<Reading> readings) implements Serializable {
        Details {
            readings = List.copyOf(readings);
        }
    }

    /**
     * Reads as little of a file as will do.
     *
     * @param target the columns that COPY loads, or null for a query
     */
    CsvGuess(InputFile file, FileOptions options, @Nullable Schema target, FileContext context) {
        CsvOptions given = new CsvOptions(options, context);
        CsvText text = CsvText.of(file, given.charset());
        Schema columns = target != null ? target : given.columns();
        this.options = options;
        this.layout = new LayoutFinder(text, given, columns, target != null).find();
        this.ranges = new RecordRanges(text, layout, context.tuning().segmentRows());
        Map<Integer, Type> declared = given.declaredTypes(layout.names(), columns);
        this.survey = new Survey(ranges, layout, declared, context);
        Survey.Findings found = given.sampleRows() < 0 ? survey.whole() : survey.sample(given.sampleRows());
        found = found.isProvable() ? found : survey.whole();
        if (given.storesRejects()) {
            RejectedRows rejected = new RejectedRows(text);
            found = survey.wholeWithout(found, rejected);
            context.rejects().put(file.name(), rejected.inOrder());
        } else if (layout.allows(Layout.Leniency.SKIP_BAD_ROWS)
                && !declared.isEmpty()
                && declared.size() < layout.width()) {
            found = survey.wholeWithout(found, RowReader.BadRows.IGNORE);
        }
        this.findings = found;
    }

    RecordRanges ranges() {
        return ranges;
    }

    /** Notes that every value in a range fitted. */
    synchronized void confirm(int range) {
        confirmed.set(range);
    }

    @Override
    public FileDescription description() {
        return describe(findings);
    }

    @Override
    public synchronized boolean isFinal() {
        return findings.isFinal() || confirmed.cardinality() == ranges.count();
    }

    @Override
    public FileDescription settle(FileContext context) {
        return describe(isFinal() ? findings : survey.whole());
    }

    private FileDescription describe(Survey.Findings found) {
        List<Reading> readings = found.readings();
        int width = readings.size();
        // A delimiter at the end of every line makes no column.
        while (width > Math.max(1, layout.namedColumns()) && isEmpty(readings.get(width - 1))) {
            width--;
        }
        List<Field> fields = new ArrayList<>();
        Set<Integer> untyped = new HashSet<>();
        for (int column = 0; column < width; column++) {
            fields.add(
                    new Field(layout.names().get(column), readings.get(column).type()));
            if (isEmpty(readings.get(column))) {
                untyped.add(column);
            }
        }
        return new FileDescription(new Schema(fields), found.rows(), options, untyped, new Details(layout, readings));
    }

    private static boolean isEmpty(Reading reading) {
        return reading.spelling() == Spelling.EMPTY;
    }
}
