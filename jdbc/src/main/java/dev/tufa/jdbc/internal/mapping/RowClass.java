package dev.tufa.jdbc.internal.mapping;

import com.google.common.primitives.Primitives;
import com.google.common.reflect.TypeToken;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InaccessibleObjectException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A class whose objects stand for rows: a record has a column for each component, and any other class is one column.
 * Primitive components are read and set as words, without boxing.
 */
public final class RowClass {
    private static final MethodType WORD_GETTER = MethodType.methodType(long.class, Object.class);
    private static final MethodType GETTER = MethodType.methodType(Object.class, Object.class);
    private static final MethodType CONSTRUCTOR = MethodType.methodType(Object.class, Object[].class, int.class);

    private static final ClassValue<RowClass> CLASSES = new ClassValue<>() {
        @Override
        protected RowClass computeValue(Class<?> type) {
            return new RowClass(JavaType.of(Primitives.wrap(type), "the value"));
        }
    };

    private final JavaType whole;
    private final List<JavaType> types;
    private final Schema schema;
    private final MethodHandle[] getters;
    private final MethodHandle constructor;

    private RowClass(JavaType whole) {
        this.whole = whole;
        this.types = whole.isRow() ? whole.children() : List.of(whole);
        this.schema = new Schema(IntStream.range(0, types.size())
                .mapToObj(i -> new Field(
                        whole.isRow() ? whole.sql().children().get(i).name() : "value",
                        types.get(i).sql()))
                .toList());
        this.getters = new MethodHandle[types.size()];
        try {
            for (int i = 0; i < getters.length; i++) {
                getters[i] = whole.isRow() ? getter(i) : MethodHandles.identity(Object.class);
            }
            this.constructor = constructor();
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw new TufaException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    "cannot reach %s; make it public and export its package, or open the package"
                            .formatted(whole.raw().getName()),
                    e);
        }
    }

    public static RowClass of(Class<?> type) {
        return CLASSES.get(type);
    }

    /** Takes a generic type, such as {@code List<String>}. */
    public static RowClass of(TypeToken<?> type) {
        return type.getType() instanceof Class<?> plain
                ? of(plain)
                : new RowClass(JavaType.of(type.getType(), "the value"));
    }

    /** Returns the type of a whole object as one value. */
    public JavaType whole() {
        return whole;
    }

    public Schema schema() {
        return schema;
    }

    public JavaType type(int column) {
        return types.get(column);
    }

    /** Returns a column's name for messages. */
    public String place(int column) {
        return whole.raw().getSimpleName() + (whole.isRow() ? "." + schema.name(column) : "");
    }

    /** Returns a column's value in an object. */
    @Nullable
    public Object get(int column, Object row) {
        try {
            return types.get(column).isWord()
                    ? JavaValues.ofWord(types.get(column), (long) getters[column].invokeExact(row))
                    : (Object) getters[column].invokeExact(row);
        } catch (Throwable e) {
            throw UserCode.failed(place(column), e);
        }
    }

    /** Refills a vector with one column of some objects, as values of {@code type}. */
    public void write(int column, Object[] objects, SelectionVector rows, Type type, Vector out) {
        MethodHandle getter = getters[column];
        int count = rows.count();
        try {
            if (types.get(column).isWord()) {
                long[] words = out.resetWords(type, count);
                for (int i = 0; i < count; i++) {
                    words[i] = (long) getter.invokeExact(objects[rows.position(i)]);
                }
                out.measureRange();
                return;
            }
            ValueWriter writer = new ValueWriter(type);
            out.clear(type);
            for (int i = 0; i < count; i++) {
                writer.append((Object) getter.invokeExact(objects[rows.position(i)]), out);
            }
        } catch (TufaException e) {
            throw UserCode.at(place(column), e);
        } catch (Throwable e) {
            throw UserCode.failed(place(column), e);
        }
    }

    /** Makes the object of one row. Each column is a {@code long[]} if its type is a word, and else an Object[]. */
    @Nullable
    Object make(Object[] columns, int row) {
        try {
            return (Object) constructor.invokeExact(columns, row);
        } catch (Throwable e) {
            throw UserCode.failed("the constructor of " + whole.raw().getSimpleName(), e);
        }
    }

    private MethodHandle getter(int column) throws ReflectiveOperationException {
        java.lang.reflect.Method accessor =
                whole.raw().getRecordComponents()[column].getAccessor();
        accessor.setAccessible(true);
        MethodHandle getter = MethodHandles.lookup().unreflect(accessor);
        if (!types.get(column).isWord()) {
            return getter.asType(GETTER);
        } else if (types.get(column).sql().kind().isFloating()) {
            getter = MethodHandles.filterReturnValue(
                    getter.asType(getter.type().changeReturnType(double.class)),
                    ofDouble("doubleToRawLongBits", long.class, double.class));
        }
        return MethodHandles.explicitCastArguments(getter, WORD_GETTER);
    }

    private MethodHandle constructor() throws ReflectiveOperationException {
        if (!whole.isRow()) {
            return cell(0);
        }
        java.lang.reflect.Constructor<?> canonical = whole.raw()
                .getDeclaredConstructor(types.stream().map(JavaType::raw).toArray(Class<?>[]::new));
        canonical.setAccessible(true);
        MethodHandle maker = MethodHandles.lookup().unreflectConstructor(canonical);
        maker = MethodHandles.dropArguments(maker, types.size(), CONSTRUCTOR.parameterList());
        for (int column = types.size() - 1; column >= 0; column--) {
            MethodHandle cell = cell(column);
            MethodType typed = cell.type().changeReturnType(types.get(column).raw());
            maker = MethodHandles.foldArguments(maker, column, MethodHandles.explicitCastArguments(cell, typed));
        }
        return maker.asType(CONSTRUCTOR);
    }

    /** Returns a handle that takes what {@link #make} does, and gives one column's value. */
    private MethodHandle cell(int column) throws ReflectiveOperationException {
        JavaType type = types.get(column);
        Class<?> array = type.isWord() ? long[].class : Object[].class;
        MethodHandle values = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, column)
                .asType(MethodType.methodType(array, Object[].class));
        MethodHandle cell = MethodHandles.filterArguments(MethodHandles.arrayElementGetter(array), 0, values);
        return type.isWord() && type.sql().kind().isFloating()
                ? MethodHandles.filterReturnValue(cell, ofDouble("longBitsToDouble", double.class, long.class))
                : cell;
    }

    private static MethodHandle ofDouble(String method, Class<?> result, Class<?> parameter)
            throws ReflectiveOperationException {
        return MethodHandles.lookup().findStatic(Double.class, method, MethodType.methodType(result, parameter));
    }
}
