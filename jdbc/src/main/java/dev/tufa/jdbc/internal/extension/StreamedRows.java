package dev.tufa.jdbc.internal.extension;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.registry.StatementContext;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.jdbc.internal.mapping.RowClass;
import dev.tufa.jdbc.internal.mapping.RowReader;
import dev.tufa.jdbc.internal.mapping.UserCode;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One worker's place in the stream that an application's table function has returned. */
public final class StreamedRows implements UserFunction.RowSource {
    private final String label;
    private final Function<Vector[], Stream<?>> code;
    private final RowClass rowClass;
    private final Runnable cancellationCheck;
    private final Vector scratch = new Vector();

    private Object[] objects = {};
    private Stream<?> stream = Stream.empty();
    private Iterator<?> rows = Collections.emptyIterator();

    private StreamedRows(
            String name, Function<Vector[], Stream<?>> code, RowClass rowClass, StatementContext statement) {
        this.label = "function " + name;
        this.code = code;
        this.rowClass = rowClass;
        this.cancellationCheck = statement.cancellationCheck();
    }

    public static UserFunction define(String name, Class<?> row, Supplier<? extends Stream<?>> code) {
        RowClass rowClass = RowClass.of(row);
        return new UserFunction.Rows(
                name,
                new UserFunction.Parameters(List.of(), true),
                columns(name, rowClass),
                (types, statement) -> new StreamedRows(name, arguments -> code.get(), rowClass, statement));
    }

    public static <A> UserFunction define(
            String name, Class<A> parameter, Class<?> row, Function<? super A, ? extends Stream<?>> code) {
        RowClass arguments = RowClass.of(parameter);
        RowClass rowClass = RowClass.of(row);
        return new UserFunction.Rows(
                name,
                new UserFunction.Parameters(arguments.schema().types(), true),
                columns(name, rowClass),
                (types, statement) -> {
                    RowReader reader = RowReader.ofArguments(arguments, name, types, statement);
                    return new StreamedRows(
                            name, values -> code.apply(parameter.cast(reader.read(values)[0])), rowClass, statement);
                });
    }

    private static Schema columns(String name, RowClass rowClass) {
        return rowClass.whole().isRow()
                ? rowClass.schema()
                : Schema.of(new Field(name, rowClass.whole().sql()));
    }

    @Override
    public void start(Vector[] arguments, int row) {
        cancellationCheck.run();
        Vector[] values = new Vector[arguments.length];
        Arrays.setAll(values, i -> arguments[i].read(SelectionVector.range(row, 1), new Vector()));
        UserCode.run(label, () -> {
            stream = requireNonNull(code.apply(values), "it must return a stream, and not null");
            rows = stream.iterator();
        });
    }

    @Override
    public int append(Vector[] columns, int most) {
        int count = UserCode.call(label, () -> fetch(most));
        for (int column = 0; column < rowClass.schema().size(); column++) {
            rowClass.write(column, objects, SelectionVector.all(count), columns[column].type(), scratch);
            columns[column].append(scratch);
        }
        return count;
    }

    private int fetch(int most) {
        if (objects.length < most) {
            objects = new Object[most];
        }
        int count = 0;
        while (count < most && rows.hasNext()) {
            cancellationCheck.run();
            Object row = rows.next();
            objects[count++] = rowClass.whole().isRow() ? requireNonNull(row, "a record must not be null") : row;
        }
        if (count < most) {
            stream.close();
        }
        return count;
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (RuntimeException ignored) {
            // The query has failed or was stopped, and must still let go of everything else.
        }
    }
}
