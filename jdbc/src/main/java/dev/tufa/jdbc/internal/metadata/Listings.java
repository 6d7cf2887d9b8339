package dev.tufa.jdbc.internal.metadata;

import dev.tufa.exec.backend.HeapBackend;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Turns the results of {@link CatalogMeta} into batches, so that they read like any other result. */
public final class Listings {
    private Listings() {}

    public static Schema schemaOf(Meta.MetaResultSet listing) {
        return new Schema(
                listing.signature.columns.stream().map(Listings::fieldOf).toList());
    }

    private static Field fieldOf(ColumnMetaData column) {
        Type type = switch (column.type.id) {
            case Types.BOOLEAN -> Type.BOOLEAN;
            case Types.SMALLINT -> Type.SMALLINT;
            case Types.INTEGER -> Type.INTEGER;
            case Types.BIGINT -> Type.BIGINT;
            default -> Type.VARCHAR;
        };
        // Avatica misspells this one.
        return new Field(column.label.replace("DEFERABILITY", "DEFERRABILITY"), type);
    }

    /** The listings do not agree on how wide a number of one name is. */
    private static @Nullable Object cell(Type type, @Nullable Object value) {
        if (!(value instanceof Number number)) {
            return value;
        }
        return type.kind() == Kind.SMALLINT ? (Object) number.shortValue() : (Object) number.intValue();
    }

    /** Each row is a map by column name, and a column that it leaves out is NULL. */
    public static BatchReader rowsOf(Meta.MetaResultSet listing, Schema schema) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Object row : listing.firstFrame.rows) {
            List<@Nullable Object> cells = new ArrayList<>();
            schema.fields().forEach(field -> cells.add(cell(field.type(), ((Map<?, ?>) row).get(field.name()))));
            rows.add(cells);
        }
        Iterator<MaterializedBatch> batches = List.of(MaterializedBatch.fromRows(schema, rows, new HeapBackend()))
                .iterator();
        return new BatchReader() {
            @Override
            public @Nullable MaterializedBatch next() {
                return batches.hasNext() ? batches.next() : null;
            }

            @Override
            public void close() {
                batches.forEachRemaining(MaterializedBatch::close);
            }
        };
    }
}
