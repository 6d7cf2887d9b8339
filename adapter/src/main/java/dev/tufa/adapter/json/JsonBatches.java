package dev.tufa.adapter.json;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.type.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one range of a file: it locates the members of a batch of records, and then converts the wanted columns. */
final class JsonBatches implements BatchReader {
    /** Records with very many keys make shorter batches. */
    private static final int MAX_CELLS = 1 << 16;

    private final Records records;
    private final JsonScanner scanner;
    private final int width;
    private final int batchRows;
    private final List<Integer> columns;
    private final Schema batchSchema;

    /** Null if each whole record is the value of the only column. */
    private final @Nullable Members members;

    /** One for each column that is converted, and null for the others. */
    private final @Nullable Converter[] converters;

    private final Vector[] vectors;
    private final ValueSpans values;
    private final Runnable onEnd;

    /**
     * Takes over {@code records}. While the types are a guess every column is converted, which checks it.
     *
     * @param onEnd told when the whole range has been read
     */
    JsonBatches(Records records, Schema schema, ScanRequest request, Rules rules, Runnable onEnd) {
        this.records = records;
        this.scanner = records.scanner();
        this.width = schema.size();
        this.batchRows = Math.max(1, Math.min(request.context().batchRows(), MAX_CELLS / width));
        this.columns = request.columns();
        this.batchSchema = Schema.unnamed(schema.select(columns).types());
        this.members = rules.hints().hasColumns() ? new Members(schema.fields(), "", scanner, rules) : null;
        this.converters = new Converter[width];
        this.vectors = Vector.array(width);
        this.values = new ValueSpans(batchRows, width);
        this.onEnd = onEnd;
        for (int column : rules.isGuess() ? IntStream.range(0, width).boxed().toList() : columns) {
            converters[column] =
                    Converter.of(schema.type(column), Hints.field("", schema.name(column)), scanner, rules);
            if (members != null && converters[column] instanceof NestedConverter nested) {
                members.packed[column] = new PackedColumn(nested, batchRows);
            }
        }
    }

    @Override
    public @Nullable MaterializedBatch next() {
        int count = records.next(batchRows, this::locate);
        if (count == 0) {
            onEnd.run();
            return null;
        }
        try {
            for (int column = 0; column < width; column++) {
                Converter converter = converters[column];
                PackedColumn packed = members == null ? null : members.packed[column];
                if (converter != null && (packed == null || !packed.lend(values, column, count, vectors[column]))) {
                    converter.convert(values, column, count, vectors[column]);
                }
            }
        } catch (Flaw flaw) {
            throw records.explain(flaw);
        }
        Column[] wanted = new Column[columns.size()];
        Arrays.setAll(wanted, i -> vectors[columns.get(i)]);
        return MaterializedBatch.borrowing(batchSchema, wanted, count);
    }

    private int locate(int start, int row) {
        int[] spans = values.spans;
        int first = values.stride * row;
        values.recordStarts[row] = start;
        if (members != null && scanner.peek(start) == '{') {
            return members.locate(start, spans, first);
        }
        int end = scanner.skipValue(start);
        if (members == null) {
            spans[first] = start;
            spans[first + 1] = end;
        } else if (end == JsonScanner.INVALID || scanner.peek(start) == 'n') {
            Arrays.fill(spans, first, first + values.stride, 0);
        } else {
            String record = SyntaxErrors.excerpt(scanner.text(), start, start, end);
            throw Flaw.syntax(start, "the record " + record + " is not an object, so it has no columns");
        }
        return end;
    }

    @Override
    public boolean lendsColumns() {
        return true;
    }

    @Override
    public void close() {
        records.close();
    }
}
