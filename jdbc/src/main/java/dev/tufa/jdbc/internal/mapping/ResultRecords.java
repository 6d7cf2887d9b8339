package dev.tufa.jdbc.internal.mapping;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Schema;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Reads the batches of one result as records, whose components find their columns by name. */
public final class ResultRecords<R> {
    private final Class<R> type;
    private final List<Integer> columns;
    private final RowReader reader;
    private final Vector[] scratch;

    public ResultRecords(Class<R> type, Schema result, ZoneId zone) {
        RowClass record = RowClass.of(type);
        this.type = type;
        this.columns = record.schema().names().stream()
                .map(name -> ColumnMatch.find(name, result.names(), "the result"))
                .toList();
        this.reader = new RowReader(
                record,
                result.select(columns).types(),
                i -> "column \"%s\", for %s".formatted(result.name(columns.get(i)), record.place(i)),
                zone);
        this.scratch = Vector.array(columns.size());
    }

    public Class<R> type() {
        return type;
    }

    @SuppressWarnings("unchecked") // The reader makes nothing else.
    public List<R> read(MaterializedBatch batch) {
        return (List<R>) Arrays.asList(reader.read(Vector.readAll(batch, columns, scratch)));
    }
}
