package dev.tufa.adapter.arrow;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Schema;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The fields of some Arrow data, and the SQL types that they are read as. Immutable. */
public final class ArrowSchema {
    private final List<ArrowField> fields;
    private final ByteOrder order;

    ArrowSchema(List<ArrowField> fields, ByteOrder order) {
        this.fields = fields;
        this.order = order;
    }

    /** Reads the flatbuffer of a schema message, without the marker and length that precede it in a stream. */
    public static ArrowSchema read(ByteBuffer message) {
        return Flatbuffers.follow(() -> SchemaReader.read(message));
    }

    /** Returns the flatbuffer of the schema message for what {@link ArrowEncoder} makes of a schema's batches. */
    public static ByteBuffer message(Schema schema) {
        return IpcMetadata.schemaMessage(schema);
    }

    /** Returns the names and types. All may hold NULL, and a column that cannot be read is shown as VARBINARY. */
    public Schema schema() {
        return new Schema(ArrowField.toFields(fields));
    }

    /** Refuses, by name, a column whose type has no counterpart. */
    public void checkReadable(List<Integer> columns) {
        for (int column : columns) {
            ArrowField field = fields.get(column);
            if (field.refusal() != null) {
                throw new TufaException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "column \"%s\": the Arrow type %s is not supported; select the other columns"
                                .formatted(field.name(), field.refusal()));
            }
        }
    }

    List<ArrowField> fields() {
        return fields;
    }

    ByteOrder order() {
        return order;
    }
}
