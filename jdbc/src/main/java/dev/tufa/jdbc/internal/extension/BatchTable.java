package dev.tufa.jdbc.internal.extension;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Batches of one schema as a table. They must stay readable for as long as it is used. */
public record BatchTable(Schema schema, List<MaterializedBatch> batches) implements Table {
    /** Takes the names and types of the first batch, which the others must share. */
    public static BatchTable of(List<MaterializedBatch> batches) {
        if (batches.isEmpty()) {
            throw new TufaException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "there is no batch to take the columns from; give one, even if empty");
        }
        Schema schema = nullable(batches.get(0).schema());
        for (int i = 0; i < batches.size(); i++) {
            Schema other = nullable(batches.get(i).schema());
            if (!other.equals(schema)) {
                throw new TufaException(
                        SqlState.DATATYPE_MISMATCH,
                        "the batch at index %d has the columns %s, but the first has %s"
                                .formatted(i, other.fields(), schema.fields()));
            }
        }
        return new BatchTable(schema, List.copyOf(batches));
    }

    public static Schema nullable(Schema schema) {
        return new Schema(Lists.transform(
                schema.fields(), field -> new Field(field.name(), field.type().withNullable(true))));
    }

    /** Returns the same rows in columns of a backend, which last for as long as {@code owner} is open. */
    public BatchTable adoptedBy(Backend backend, Owner owner) {
        List<MaterializedBatch> adopted = new ArrayList<>();
        for (MaterializedBatch batch : batches) {
            adopted.add(withColumns(batch, schema, column -> backend.adopt(batch.column(column), owner)));
        }
        return new BatchTable(schema, adopted);
    }

    private static MaterializedBatch withColumns(MaterializedBatch batch, Schema schema, IntFunction<Column> column) {
        Column[] columns = new Column[schema.size()];
        Arrays.setAll(columns, column);
        return MaterializedBatch.borrowing(schema, columns, batch.positionCount())
                .select(batch.selection());
    }

    @Override
    public Statistics statistics() {
        return Statistics.of(
                batches.stream().mapToLong(MaterializedBatch::rowCount).sum());
    }

    /** Cuts long batches and gathers short ones, so that all splits but the last are of one size. */
    @Override
    public List<Split> splits(ScanRequest request) {
        Schema wanted = schema.select(request.columns());
        int splitRows = request.context().splitRows();
        List<Split> splits = new ArrayList<>();
        List<MaterializedBatch> parts = new ArrayList<>();
        int rows = 0;
        for (MaterializedBatch whole : batches) {
            MaterializedBatch batch = withColumns(
                    whole, wanted, i -> whole.column(request.columns().get(i)));
            for (int from = 0; from < batch.rowCount(); ) {
                int count = Math.min(splitRows - rows, batch.rowCount() - from);
                parts.add(batch.select(batch.selection().slice(from, count)));
                from += count;
                rows += count;
                if (rows == splitRows) {
                    splits.add(split(List.copyOf(parts), rows));
                    parts.clear();
                    rows = 0;
                }
            }
        }
        if (rows > 0) {
            splits.add(split(parts, rows));
        }
        return splits;
    }

    private static Split split(List<MaterializedBatch> parts, int rows) {
        return Split.of(rows, () -> BatchReader.of(parts.size(), parts::get));
    }
}
