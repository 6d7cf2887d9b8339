package dev.tufa.jdbc.internal.extension;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.TypeToken;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.api.Aggregate;
import dev.tufa.jdbc.internal.mapping.RowClass;
import dev.tufa.jdbc.internal.mapping.RowReader;
import dev.tufa.jdbc.internal.mapping.UserCode;
import dev.tufa.jdbc.internal.mapping.ValueWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One worker's states of an application's aggregate. They are objects here, and columns whenever they leave. */
public final class AggregateStates implements UserFunction.GroupStates {
    private static final int OBJECT_BYTES = 24;
    private static final int SAMPLED_STATES = 16;

    /** Objects take about this many times the bytes of their values as columns. */
    private static final int EXPANSION = 3;

    private final String label;
    private final Aggregate<Object, Object, ?> code;
    private final RowClass stateClass;
    private final Type result;
    private final RowReader argumentReader;
    private final RowReader stateReader;

    /** The state's own columns, then one that is NULL for a group without rows. */
    private final List<Type> stateTypes = new ArrayList<>();

    private final Vector[] scratch;
    private @Nullable Object[] states = {};
    private int[] kept = {};

    private int stateCount;
    private long steps;
    private long measureAfter;
    private long bytesPerState;

    private AggregateStates(
            String name,
            Aggregate<Object, Object, ?> code,
            RowClass stateClass,
            Type result,
            RowReader argumentReader,
            ZoneId zone,
            int argumentCount) {
        this.label = "function " + name;
        this.code = code;
        this.stateClass = stateClass;
        this.result = result;
        this.argumentReader = argumentReader;
        stateClass.schema().types().forEach(type -> stateTypes.add(type.withNullable(true)));
        this.stateReader = new RowReader(stateClass, List.copyOf(stateTypes), stateClass::place, zone);
        stateTypes.add(Type.BOOLEAN);
        this.scratch = Vector.array(Math.max(argumentCount, stateTypes.size()));
    }

    /** Defines a function with the types that an aggregate's class gives. */
    public static UserFunction define(String name, Aggregate<?, ?, ?> code) {
        TypeToken<?> type = TypeToken.of(code.getClass());
        java.lang.reflect.Type[] parameters = Aggregate.class.getTypeParameters();
        List<RowClass> classes = Arrays.stream(parameters)
                .map(parameter -> RowClass.of(type.resolveType(parameter)))
                .toList();
        return define(name, UserCode.unchecked(code), classes.get(0), classes.get(1), classes.get(2));
    }

    /** Defines a function whose argument, state and result are of one class. */
    public static <T> UserFunction define(String name, Class<T> type, BinaryOperator<T> combine) {
        Aggregate<T, T, T> code = new Aggregate<>() {
            @Override
            public T first(T value) {
                return value;
            }

            @Override
            public T add(T state, T value) {
                return combine.apply(state, value);
            }

            @Override
            public T merge(T state, T other) {
                return combine.apply(state, other);
            }

            @Override
            public T finish(T state) {
                return state;
            }
        };
        RowClass all = RowClass.of(type);
        return define(name, UserCode.unchecked(code), all, all, all);
    }

    private static UserFunction define(
            String name, Aggregate<Object, Object, ?> code, RowClass arguments, RowClass state, RowClass outcome) {
        Type result = outcome.whole().sql();
        return new UserFunction.Aggregate(
                name,
                new UserFunction.Parameters(arguments.schema().types(), true),
                result,
                (types, statement) -> new AggregateStates(
                        name,
                        code,
                        state,
                        result,
                        RowReader.ofArguments(arguments, name, types, statement),
                        statement.start().getZone(),
                        types.size()));
    }

    @Override
    public List<Type> stateTypes() {
        return stateTypes;
    }

    @Override
    public void resize(int capacity) {
        states = Arrays.copyOf(states, capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments) {
        SelectionVector rows = withoutNulls(arguments, 0);
        @Nullable Object[] values = argumentReader.read(select(arguments, arguments.length, rows));
        UserCode.run(label, () -> {
            for (int i = 0; i < values.length; i++) {
                int group = groups[rows.position(i)];
                Object state = states[group];
                Object value = requireNonNull(values[i]);
                store(group, state == null ? code.first(value) : code.add(state, value));
            }
        });
    }

    @Override
    public void merge(int[] groups, Vector[] written) {
        SelectionVector rows = withoutNulls(written, written.length - 1);
        @Nullable Object[] others = stateReader.read(select(written, written.length - 1, rows));
        UserCode.run(label, () -> {
            for (int i = 0; i < others.length; i++) {
                int group = groups[rows.position(i)];
                Object state = states[group];
                Object other = requireNonNull(others[i]);
                store(group, state == null ? other : code.merge(state, other));
            }
        });
    }

    private void store(int group, Object state) {
        stateCount += states[group] == null ? 1 : 0;
        states[group] = requireNonNull(state, "a state must not be null");
        steps++;
    }

    @Override
    public void write(int from, int count, Vector[] out) {
        int[] places = new int[count];
        int[] groups = new int[count];
        int present = 0;
        Vector marks = out[out.length - 1];
        marks.clear(Type.BOOLEAN);
        for (int i = 0; i < count; i++) {
            boolean empty = states[from + i] == null;
            marks.appendPhysical(empty ? null : Boolean.TRUE);
            groups[present] = from + i;
            places[i] = empty ? 0 : present++;
        }
        SelectionVector rows = SelectionVector.borrow(groups, present);
        for (int column = 0; column < out.length - 1; column++) {
            Vector values = present == count ? out[column] : scratch[column];
            writeColumn(column, rows, values);
            if (present == 0) {
                out[column].resetNulls(stateTypes.get(column), count);
            } else if (present < count) {
                // A group without rows repeats another's state, and only its mark tells it apart.
                out[column].clear(stateTypes.get(column));
                out[column].append(values.read(SelectionVector.borrow(places, count), new Vector()));
            }
        }
    }

    @SuppressWarnings("NullAway") // Only groups that have a state are listed.
    private void writeColumn(int column, SelectionVector groups, Vector out) {
        try {
            stateClass.write(column, states, groups, stateTypes.get(column), out);
        } catch (TufaException e) {
            throw UserCode.at("the state of " + label, e);
        }
    }

    @Override
    public void finish(Vector[] written, Vector out) {
        Vector marks = written[written.length - 1];
        SelectionVector rows = withoutNulls(written, written.length - 1);
        @Nullable Object[] finals = stateReader.read(select(written, written.length - 1, rows));
        ValueWriter writer = new ValueWriter(result);
        out.clear(result);
        try {
            for (int row = 0, next = 0; row < marks.count(); row++) {
                writer.append(marks.isNull(row) ? null : code.finish(requireNonNull(finals[next++])), out);
            }
        } catch (TufaException e) {
            throw UserCode.at("the result of " + label, e);
        } catch (Throwable e) {
            throw UserCode.failed(label, e);
        }
    }

    /** Returns the rows in which no vector from {@code first} on is NULL. */
    private SelectionVector withoutNulls(Vector[] vectors, int first) {
        int count = vectors[0].count();
        if (Arrays.stream(vectors, first, vectors.length).allMatch(vector -> vector.nulls() == null)) {
            return SelectionVector.all(count);
        } else if (kept.length < count) {
            kept = new int[count];
        }
        int present = 0;
        for (int row = 0; row < count; row++) {
            boolean hasNull = false;
            for (int i = first; i < vectors.length; i++) {
                hasNull |= vectors[i].isNull(row);
            }
            kept[present] = row;
            present += hasNull ? 0 : 1;
        }
        return SelectionVector.borrow(kept, present);
    }

    private Vector[] select(Vector[] vectors, int count, SelectionVector rows) {
        Vector[] selected = new Vector[count];
        Arrays.setAll(selected, i -> vectors[i].read(rows, scratch[i]));
        return selected;
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(states, 0, groupCount, null);
        stateCount = 0;
        steps = 0;
        measureAfter = 0;
    }

    /** States may grow, so a few are measured each time that the rows have grown by a quarter. */
    @Override
    public long memorySize() {
        if (steps > measureAfter) {
            measureAfter = steps + steps / 4;
            bytesPerState = measure();
        }
        return (long) Long.BYTES * states.length + stateCount * bytesPerState;
    }

    private long measure() {
        int stride = Math.max(1, stateCount / SAMPLED_STATES);
        int[] sample = IntStream.iterate(0, group -> group < states.length, group -> group + stride)
                .filter(group -> states[group] != null)
                .limit(SAMPLED_STATES)
                .toArray();
        long bytes = (long) OBJECT_BYTES * stateTypes.size();
        Vector values = new Vector();
        for (int column = 0; column < stateTypes.size() - 1 && sample.length > 0; column++) {
            if (stateTypes.get(column).kind().isBytes()) {
                writeColumn(column, SelectionVector.of(sample), values);
                bytes += (long) EXPANSION * values.ends()[sample.length - 1] / sample.length;
            }
        }
        return bytes;
    }
}
