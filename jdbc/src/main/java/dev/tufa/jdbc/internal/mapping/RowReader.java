package dev.tufa.jdbc.internal.mapping;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.registry.StatementContext;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.internal.value.Converter;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes the objects of a {@link RowClass} from a vector for each of its columns. For one thread. */
public final class RowReader {
    private final RowClass target;
    private final ValueReader[] readers;

    /** Takes the type of each vector, and what messages call it. */
    public RowReader(RowClass target, List<Type> sources, IntFunction<String> places, ZoneId zone) {
        this.target = target;
        this.readers = new ValueReader[sources.size()];
        Arrays.setAll(
                readers, i -> new ValueReader(target.type(i), sources.get(i), new Converter(places.apply(i), zone)));
    }

    /** Reads the arguments of a function. */
    public static RowReader ofArguments(
            RowClass target, String function, List<Type> types, StatementContext statement) {
        return new RowReader(
                target,
                types,
                i -> "argument " + (i + 1) + " of " + function,
                statement.start().getZone());
    }

    @Nullable
    public Object[] read(Vector[] vectors) {
        if (!target.whole().isRow()) {
            return readers[0].objects(vectors[0]);
        }
        Object[] columns = new Object[readers.length];
        Arrays.setAll(columns, i -> readers[i].read(vectors[i]));
        @Nullable Object[] rows = new Object[vectors[0].count()];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = target.make(columns, row);
        }
        return rows;
    }
}
