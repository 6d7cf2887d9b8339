package dev.tufa.jdbc.api;

import static com.google.common.base.Preconditions.checkState;
import static dev.tufa.jdbc.internal.mapping.UserCode.unchecked;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.internal.mapping.CheckedKernel;
import dev.tufa.jdbc.internal.mapping.JavaType;
import dev.tufa.jdbc.internal.mapping.RowClass;
import dev.tufa.jdbc.internal.mapping.RowReader;
import dev.tufa.jdbc.internal.mapping.StrictKernel;
import dev.tufa.jdbc.internal.mapping.UserCode;
import dev.tufa.jdbc.internal.mapping.ValueReader;
import dev.tufa.jdbc.internal.mapping.ValueWriter;
import dev.tufa.jdbc.internal.value.Converter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The code and types of a scalar function, for {@link TufaConnection#defineFunction}. Several threads may run the code
 * at once.
 *
 * <p>Unless told otherwise, it is called for each row that needs it, and its result is NULL, without a call, where an
 * argument is. A factory throws a {@code TufaException} for a class that has no SQL type.
 */
public final class ScalarFunction {
    private final UserFunction.Parameters parameters;
    private final Type result;
    private final Function<Invocation, Kernel> kernels;
    private final boolean deterministic;
    private final boolean acceptsNulls;

    /** Whether its code has a way to be given a NULL. */
    private final boolean canSeeNulls;

    private ScalarFunction(
            UserFunction.Parameters parameters,
            Type result,
            Function<Invocation, Kernel> kernels,
            boolean deterministic,
            boolean acceptsNulls,
            boolean canSeeNulls) {
        this.parameters = parameters;
        this.result = result.withNullable(true);
        this.kernels = kernels;
        this.deterministic = deterministic;
        this.acceptsNulls = acceptsNulls;
        this.canSeeNulls = canSeeNulls;
    }

    /** Returns a function without parameters. */
    public static <R> ScalarFunction of(Class<R> result, Supplier<? extends @Nullable R> code) {
        requireNonNull(code);
        return boxed(List.of(), result, call -> (in, count) -> row -> code.get());
    }

    /** Returns a function of one parameter or, if that class is a record, of one for each of its components. */
    public static <A, R> ScalarFunction of(
            Class<A> parameter, Class<R> result, Function<? super A, ? extends @Nullable R> code) {
        requireNonNull(code);
        RowClass arguments = RowClass.of(parameter);
        return boxed(arguments.schema().types(), result, call -> {
            RowReader reader = RowReader.ofArguments(arguments, call.name(), argumentTypes(call), call.statement());
            return (in, count) -> {
                @Nullable Object[] values = reader.read(in);
                return row -> code.apply(unchecked(values[row]));
            };
        });
    }

    /** Returns a function of two parameters. */
    public static <A, B, R> ScalarFunction of(
            Class<A> first,
            Class<B> second,
            Class<R> result,
            BiFunction<? super A, ? super B, ? extends @Nullable R> code) {
        requireNonNull(code);
        List<JavaType> types =
                List.of(RowClass.of(first).whole(), RowClass.of(second).whole());
        return boxed(Lists.transform(types, JavaType::sql), result, call -> {
            ValueReader left = reader(call, 0, types.get(0));
            ValueReader right = reader(call, 1, types.get(1));
            return (in, count) -> {
                @Nullable Object[] lefts = left.objects(in[0]);
                @Nullable Object[] rights = right.objects(in[1]);
                return row -> code.apply(unchecked(lefts[row]), unchecked(rights[row]));
            };
        });
    }

    /** Returns a function of any SQL types, whose code is given a row's logical values. */
    public static ScalarFunction ofValues(
            List<Type> parameters, Type result, Function<List<@Nullable Object>, ? extends @Nullable Object> code) {
        requireNonNull(code);
        Function<Invocation, Kernel> kernels = call -> rowByRow(call, (in, count) -> row -> {
            @Nullable Object[] values = new Object[in.length];
            Arrays.setAll(values, i -> Cells.toLogical(call.argumentType(i), in[i].at(row)));
            return code.apply(Arrays.asList(values));
        });
        return new ScalarFunction(new UserFunction.Parameters(parameters, false), result, kernels, false, false, true);
    }

    /** Returns a function of a BIGINT that boxes nothing. */
    public static ScalarFunction ofLongs(LongUnaryOperator code) {
        requireNonNull(code);
        return onWords(Type.BIGINT, 1, (in, count, out) -> {
            long[] values = in[0].words();
            long[] results = out.resetWords(Type.BIGINT, count);
            for (int row = 0; row < count; row++) {
                results[row] = code.applyAsLong(values[row]);
            }
        });
    }

    /** Returns a function of two BIGINTs that boxes nothing. */
    public static ScalarFunction ofLongs(LongBinaryOperator code) {
        requireNonNull(code);
        return onWords(Type.BIGINT, 2, (in, count, out) -> {
            long[] lefts = in[0].words();
            long[] rights = in[1].words();
            long[] results = out.resetWords(Type.BIGINT, count);
            for (int row = 0; row < count; row++) {
                results[row] = code.applyAsLong(lefts[row], rights[row]);
            }
        });
    }

    /** Returns a function of a DOUBLE that boxes nothing. */
    public static ScalarFunction ofDoubles(DoubleUnaryOperator code) {
        requireNonNull(code);
        return onWords(Type.DOUBLE, 1, (in, count, out) -> {
            long[] values = in[0].words();
            long[] results = out.resetWords(Type.DOUBLE, count);
            for (int row = 0; row < count; row++) {
                results[row] = Double.doubleToRawLongBits(code.applyAsDouble(Double.longBitsToDouble(values[row])));
            }
        });
    }

    /** Returns a function of two DOUBLEs that boxes nothing. */
    public static ScalarFunction ofDoubles(DoubleBinaryOperator code) {
        requireNonNull(code);
        return onWords(Type.DOUBLE, 2, (in, count, out) -> {
            long[] lefts = in[0].words();
            long[] rights = in[1].words();
            long[] results = out.resetWords(Type.DOUBLE, count);
            for (int row = 0; row < count; row++) {
                results[row] = Double.doubleToRawLongBits(
                        code.applyAsDouble(Double.longBitsToDouble(lefts[row]), Double.longBitsToDouble(rights[row])));
            }
        });
    }

    /**
     * Returns a function that works on a batch at a time. Its code is given a vector for each argument, which it must
     * not change, and an empty vector of the result's type, which it must fill with a value for each row.
     */
    public static ScalarFunction ofBatches(List<Type> parameters, Type result, Kernel code) {
        requireNonNull(code);
        return new ScalarFunction(
                new UserFunction.Parameters(parameters, false),
                result,
                call -> new CheckedKernel(call, code),
                false,
                false,
                true);
    }

    /**
     * Returns this function with the promise that equal arguments give equal results and that a call has no other
     * effect. The engine may then call it once for constants or for repeated text, and move it within a query.
     */
    public ScalarFunction deterministic() {
        return new ScalarFunction(parameters, result, kernels, true, acceptsNulls, canSeeNulls);
    }

    /** Returns this function with its code called for NULL arguments too. */
    public ScalarFunction acceptsNulls() {
        checkState(canSeeNulls, "a function of primitives cannot be given NULL; define it on Long or Double");
        return new ScalarFunction(parameters, result, kernels, deterministic, true, true);
    }

    /** Returns the function as the engine runs it. The driver calls this; applications have no use for it. */
    public UserFunction named(String name) {
        return new UserFunction.Scalar(name, parameters, result, deterministic, call -> {
            Kernel own = kernels.apply(call);
            String label = "function " + name;
            Kernel guarded = (in, count, out) -> UserCode.run(label, () -> own.apply(in, count, out));
            return acceptsNulls ? guarded : new StrictKernel(guarded, call.type());
        });
    }

    /** Reads a batch's arguments, and returns the result for each of its rows. */
    private interface Results {
        IntFunction<@Nullable Object> of(Vector[] arguments, int count);
    }

    private static ScalarFunction boxed(List<Type> parameters, Class<?> result, Function<Invocation, Results> results) {
        return new ScalarFunction(
                new UserFunction.Parameters(parameters, true),
                RowClass.of(result).whole().sql(),
                call -> rowByRow(call, results.apply(call)),
                false,
                false,
                true);
    }

    private static ScalarFunction onWords(Type type, int count, Kernel kernel) {
        UserFunction.Parameters parameters = new UserFunction.Parameters(Collections.nCopies(count, type), false);
        return new ScalarFunction(parameters, type, call -> kernel, false, false, false);
    }

    private static Kernel rowByRow(Invocation call, Results results) {
        ValueWriter writer = new ValueWriter(call.type());
        return (in, count, out) -> {
            IntFunction<@Nullable Object> values = results.of(in, count);
            out.clear(call.type());
            for (int row = 0; row < count; row++) {
                call.statement().cancellationCheck().run();
                Object value = values.apply(row);
                try {
                    writer.append(value, out);
                } catch (TufaException e) {
                    throw UserCode.at("the result of " + call.name(), e);
                }
            }
        };
    }

    private static ValueReader reader(Invocation call, int index, JavaType type) {
        String place = "argument " + (index + 1) + " of " + call.name();
        return new ValueReader(
                type,
                call.argumentType(index),
                new Converter(place, call.statement().start().getZone()));
    }

    private static List<Type> argumentTypes(Invocation call) {
        return Lists.transform(call.arguments(), Expr::type);
    }
}
