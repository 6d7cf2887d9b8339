package dev.tufa.adapter.csv;

import com.google.common.collect.Lists;
import dev.tufa.adapter.text.Reading;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanContext;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file read with known or guessed types, one split for each range of records.
 *
 * @param readings one for each field of a row, of which the schema may leave out the last
 * @param guess present if the types are not yet final. A scan then reads every column, to confirm them
 */
record CsvTable(
        CsvText text,
        Layout layout,
        List<Reading> readings,
        Schema schema,
        @Nullable CsvGuess guess) implements Table {
    @Override
    public List<Split> splits(ScanRequest request) {
        RecordRanges ranges = guess != null
                ? guess.ranges()
                : new RecordRanges(text, layout, request.context().splitRows());
        long rows = layout.estimateRows(text) / Math.max(1, ranges.count());
        return IntStream.range(0, ranges.count())
                .mapToObj(range -> Split.of(rows, () -> new Batches(ranges, range, request)))
                .toList();
    }

    /** Lends the wanted columns of one range's rows. */
    private final class Batches implements BatchReader {
        private final int range;
        private final ScanContext context;
        private final Schema batchSchema;
        private final List<ColumnReader> wanted;
        private final List<ColumnReader> unwanted;
        private final Vector[] vectors;
        private final Vector scratch = new Vector();
        private final RowReader rows;

        Batches(RecordRanges ranges, int range, ScanRequest request) {
            List<Integer> columns = request.columns();
            this.range = range;
            this.context = request.context();
            this.batchSchema = Schema.unnamed(
                    Lists.transform(columns, column -> schema.type(column).withNullable(true)));
            this.wanted = columns.stream().map(this::reader).toList();
            this.unwanted = IntStream.range(0, guess == null ? 0 : readings.size())
                    .filter(column -> isGuessed(readings.get(column)) && !columns.contains(column))
                    .mapToObj(this::reader)
                    .toList();
            this.vectors = Vector.array(columns.size());
            boolean skips = layout.allows(Layout.Leniency.SKIP_BAD_ROWS);
            List<ColumnReader> checks = skips ? ColumnReader.ofDeclared(layout, readings, context.zone()) : List.of();
            // Opened last, so that nothing can fail while the file has no one to close it.
            this.rows = new RowReader(
                    ranges.open(range),
                    layout,
                    checks,
                    skips ? RowReader.BadRows.IGNORE : RowReader.BadRows.failIn(text));
        }

        private static boolean isGuessed(Reading reading) {
            return !reading.declared() && !reading.takesAnyText();
        }

        private ColumnReader reader(int column) {
            Reading reading = readings.get(column);
            return new ColumnReader(
                    layout, column, column < schema.size() ? reading.as(schema.type(column)) : reading, context.zone());
        }

        @Override
        public @Nullable MaterializedBatch next() {
            RecordBlock block = rows.next(context.batchRows(), context::checkCancelled);
            if (block == null) {
                if (guess != null) {
                    guess.confirm(range);
                }
                return null;
            }
            ColumnReader.Misfits fail = (record, fault) -> {
                throw text.error(fault);
            };
            unwanted.forEach(column -> column.read(block, scratch, fail));
            for (int index = 0; index < vectors.length; index++) {
                Vector values = vectors[index];
                wanted.get(index).read(block, values, fail);
                if (values.type().kind().isExactWord() && values.highs() == null) {
                    values.measureRange();
                }
            }
            return MaterializedBatch.borrowing(batchSchema, vectors, block.recordCount());
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
