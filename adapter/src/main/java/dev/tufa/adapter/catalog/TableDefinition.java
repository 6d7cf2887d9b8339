package dev.tufa.adapter.catalog;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * A stored table.
 *
 * @param schema the columns, of which those in the key are made NOT NULL
 * @param primaryKey the key's columns, or none
 */
public record TableDefinition(String name, Schema schema, List<Integer> primaryKey) implements Definition {
    public TableDefinition {
        primaryKey = List.copyOf(primaryKey);
        if (schema.size() == 0) {
            throw new TufaException(
                    SqlState.INVALID_TABLE_DEFINITION, "table \"%s\" needs at least one column".formatted(name));
        }
        ColumnNames.checkDistinct(schema.names(), "table \"" + name + "\"");
        ColumnNames.checkDistinct(schema.select(primaryKey).names(), "the primary key of table \"" + name + "\"");
        List<Field> fields = new ArrayList<>(schema.fields());
        for (int column : primaryKey) {
            if (schema.type(column).kind().isNested()) {
                throw TufaException.unsupported(
                        "a primary key of type " + schema.type(column).sqlName());
            }
            fields.set(
                    column, new Field(schema.name(column), schema.type(column).notNull()));
        }
        schema = new Schema(fields);
    }

    @Override
    public Definition.Kind kind() {
        return Definition.Kind.TABLE;
    }

    @Override
    public List<String> dependencies() {
        return List.of();
    }
}
