package dev.tufa.adapter.csv;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.text.Evidence;
import dev.tufa.adapter.text.Reading;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.type.Type;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** Reads a file's rows to find how its columns are to be read. */
final class Survey {
    private final RecordRanges ranges;
    private final CsvText text;
    private final Layout layout;
    private final Map<Integer, Type> declared;
    private final FileContext context;
    private final NullTexts nullTexts;

    /**
     * What some rows show.
     *
     * @param rows the file's, counted or estimated
     * @param isFinal whether no other row could change the readings
     * @param isProvable whether reading the other rows would reveal if one does
     */
    record Findings(List<Reading> readings, long rows, boolean isFinal, boolean isProvable) {}

    /** Makes a survey. {@code declared} has the types that were given, by column. */
    Survey(RecordRanges ranges, Layout layout, Map<Integer, Type> declared, FileContext context) {
        this.ranges = ranges;
        this.text = ranges.text();
        this.layout = layout;
        this.declared = declared;
        this.context = context;
        this.nullTexts = new NullTexts(layout.nullTexts());
    }

    /** Reads the first rows. */
    Findings sample(long mostRows) {
        List<Evidence> columns = newEvidence();
        RowReader.BadRows badRows = layout.allows(Layout.Leniency.SKIP_BAD_ROWS)
                ? RowReader.BadRows.IGNORE
                : RowReader.BadRows.failIn(text);
        RecordScanner scanner = new RecordScanner(text, layout.dialect(), layout.dataStart(), text.end());
        long rows;
        try (RowReader reader = new RowReader(scanner, layout, List.of(), badRows)) {
            rows = read(reader, mostRows, columns);
        }
        List<Reading> readings = readings(columns);
        if (rows < mostRows) {
            return new Findings(readings, rows, true, true);
        }
        boolean provable = IntStream.range(0, columns.size())
                .noneMatch(column -> columns.get(column).leavesOpen(readings.get(column)));
        boolean isFinal =
                provable && readings.stream().allMatch(reading -> reading.declared() || reading.takesAnyText());
        return new Findings(readings, layout.estimateRows(text), isFinal, provable);
    }

    /** Reads every row, in parallel. A ragged one has no say, and is left for the scans that meet it to report. */
    Findings whole() {
        return whole(List.of(), RowReader.BadRows.IGNORE);
    }

    /** Reads every row again, leaving out those too that the declared columns of {@code known} cannot hold. */
    Findings wholeWithout(Findings known, RowReader.BadRows badRows) {
        Findings found = whole(known.readings(), badRows);
        List<Reading> readings = new ArrayList<>(found.readings());
        declared.keySet()
                .forEach(column -> readings.set(column, known.readings().get(column)));
        return new Findings(readings, found.rows(), true, true);
    }

    private Findings whole(List<Reading> checked, RowReader.BadRows badRows) {
        List<Evidence> total = newEvidence();
        LongAdder rows = new LongAdder();
        context.parallel(ranges.count(), range -> {
            List<Evidence> part = newEvidence();
            List<ColumnReader> checks = ColumnReader.ofDeclared(layout, checked, ZoneOffset.UTC);
            try (RowReader reader = new RowReader(ranges.open(range), layout, checks, badRows)) {
                rows.add(read(reader, Long.MAX_VALUE, part));
            }
            synchronized (total) {
                for (int column = 0; column < total.size(); column++) {
                    total.get(column).addAll(part.get(column));
                }
            }
        });
        return new Findings(readings(total), rows.sum(), true, true);
    }

    private List<Evidence> newEvidence() {
        return IntStream.range(0, layout.width())
                .mapToObj(column -> new Evidence(layout.notation(), declared.get(column)))
                .toList();
    }

    private List<Reading> readings(List<Evidence> columns) {
        return Evidence.readings(columns, (char) layout.dialect().delimiter());
    }

    private long read(RowReader reader, long mostRows, List<Evidence> columns) {
        long rows = 0;
        while (rows < mostRows) {
            int most = Math.toIntExact(Math.min(Tuning.DEFAULT.batchRows(), mostRows - rows));
            RecordBlock block = reader.next(most, context.cancellation()::check);
            if (block == null) {
                break;
            }
            for (int column = 0; column < columns.size(); column++) {
                if (!columns.get(column).isText()) {
                    add(block, column, columns.get(column));
                }
            }
            rows += block.recordCount();
        }
        return rows;
    }

    private void add(RecordBlock block, int column, Evidence evidence) {
        for (int record = 0; record < block.recordCount(); record++) {
            int field = block.field(record, column);
            if (!nullTexts.isNoValue(block, field)) {
                evidence.add(block.bytes, block.start(field), block.end(field));
            }
        }
    }
}
