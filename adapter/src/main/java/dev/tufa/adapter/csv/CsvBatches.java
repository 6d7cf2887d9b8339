package dev.tufa.adapter.csv;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;
import dev.tufa.exec.value.ValueParser;
import dev.tufa.exec.value.Zone;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses the wanted columns of a range's records into batches. A value that does not fit its type is an error. */
final class CsvBatches implements BatchReader {
    private final List<String> names;
    private final Schema schema;
    private final Schema batchSchema;
    private final int[] columns;
    private final int batchRows;
    private final Backend backend;
    private final ValueParser[] parsers;
    private final Vector out = new Vector();
    private final RecordReader records;

    CsvBatches(
            Supplier<RecordReader> range,
            Schema fileSchema,
            List<Integer> columns,
            Tuning tuning,
            ZoneId zone,
            Backend backend) {
        this.names = fileSchema.names();
        this.schema = fileSchema.select(columns);
        this.batchSchema = Schema.unnamed(schema.types());
        this.columns = Ints.toArray(columns);
        this.batchRows = tuning.batchRows();
        this.backend = backend;
        this.parsers = schema.types().stream()
                .map(type -> new ValueParser(type, new Zone(zone)))
                .toArray(ValueParser[]::new);
        // Opened last, so that nothing can fail while the file has no one to close it.
        this.records = range.get();
    }

    @Override
    public @Nullable MaterializedBatch next() {
        RecordBlock block = records.next(batchRows);
        if (block.recordCount() == 0) {
            return null;
        }
        records.check(names, true);
        return MaterializedBatch.copyOf(batchSchema, block.recordCount(), index -> parse(block, index), backend);
    }

    private Vector parse(RecordBlock block, int index) {
        Type type = schema.type(index);
        int count = block.recordCount();
        boolean text = type.kind() == Kind.VARCHAR;
        boolean appending = !text && type.kind().isBytes();
        if (appending) {
            out.clear(batchSchema.type(index));
        } else if (text) {
            out.resetSpans(batchSchema.type(index), count, block.bytes());
        } else {
            out.resetWords(batchSchema.type(index), count);
        }
        int row = 0;
        try {
            for (; row < count; row++) {
                int field = block.field(row, columns[index]);
                if (block.isNull(field)) {
                    setNull(type, row);
                } else if (appending) {
                    parsers[index].append(block.bytes(), block.start(field), block.end(field), out);
                } else if (text) {
                    out.starts()[row] = block.start(field);
                    out.ends()[row] = Utf8.fit(block.bytes(), block.start(field), block.end(field), type);
                } else {
                    setWord(parsers[index], block, field, row);
                }
            }
        } catch (TufaException e) {
            throw records.error(e.state(), row, schema.name(index), e.getMessage());
        }
        return out;
    }

    private void setWord(ValueParser parser, RecordBlock block, int field, int row) {
        long word = parser.word(block.bytes(), block.start(field), block.end(field));
        out.words()[row] = word;
        if (out.highs() != null || !Int128.fitsWord(parser.high(), word)) {
            out.writableHighs()[row] = parser.high();
        }
    }

    private void setNull(Type type, int row) {
        if (!type.nullable()) {
            throw new TufaException(
                    SqlState.NOT_NULL_VIOLATION, "the field is NULL but the column is NOT NULL; give it a value");
        }
        if (row == out.count()) {
            out.appendNull();
            return;
        }
        out.writableNulls()[row] = true;
        if (type.kind() == Kind.VARCHAR) {
            out.starts()[row] = 0;
            out.ends()[row] = 0;
            return;
        }
        out.words()[row] = 0;
        if (out.highs() != null) {
            out.writableHighs()[row] = 0;
        }
    }

    @Override
    public void close() {
        records.close();
    }
}
