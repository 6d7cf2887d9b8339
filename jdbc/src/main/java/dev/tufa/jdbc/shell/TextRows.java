package dev.tufa.jdbc.shell;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.Zone;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Turns a result's values into text, as a cast does, with NULL spelt out. */
final class TextRows {
    private final Schema schema;
    private final ValueFormatter formatter;
    private final UnaryOperator<String> escape;
    private final Vector scratch = new Vector();

    TextRows(Schema schema, ZoneId zone, UnaryOperator<String> escape) {
        this.schema = schema;
        this.formatter = new ValueFormatter(new Zone(zone));
        this.escape = escape;
    }

    /** Returns the columns' names, and which of them hold numbers, in a grid that has no rows yet. */
    Grid newGrid() {
        String[] names = new String[schema.size()];
        boolean[] numeric = new boolean[schema.size()];
        for (int column = 0; column < names.length; column++) {
            names[column] = escape.apply(schema.name(column));
            numeric[column] = schema.type(column).kind().isNumeric();
        }
        return new Grid(names, numeric);
    }

    /** Returns a batch's rows from {@code from} up to {@code to}. */
    List<String[]> of(MaterializedBatch batch, int from, int to) {
        String[][] rows = new String[to - from][schema.size()];
        for (int column = 0; from < to && column < schema.size(); column++) {
            Vector values = batch.read(column, scratch);
            for (int row = from; row < to; row++) {
                rows[row - from][column] =
                        values.isNull(row) ? "NULL" : escape.apply(formatter.text(schema.type(column), values, row));
            }
        }
        return Arrays.asList(rows);
    }
}
