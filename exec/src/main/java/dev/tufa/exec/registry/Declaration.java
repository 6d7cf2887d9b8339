package dev.tufa.exec.registry;

import dev.tufa.exec.column.Cells;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Ranges;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * An overload in the making: give its types, then its effects, and end with its code.
 *
 * <p>Unless told otherwise, it may fail, is NULL where an argument is, and depends on its arguments alone.
 */
public final class Declaration {
    private final List<String> names;
    private final Consumer<Overload> declared;
    private Overload.Parameters parameters = new Overload.Fixed(List.of(), 0, Type.BOOLEAN);
    private Predicate<List<Expr>> isSafe = arguments -> false;
    private Overload.Stability stability = Overload.Stability.IMMUTABLE;
    private boolean isStrict = true;

    Declaration(List<String> names, Consumer<Overload> declared) {
        this.names = names;
        this.declared = declared;
    }

    /** Sets the result's type and the parameters, to which arguments must convert without a cast. */
    public Declaration types(Type result, Type... required) {
        parameters = new Overload.Fixed(List.of(required), required.length, result);
        return this;
    }

    /** Adds parameters that a call may leave off, from the last. */
    public Declaration optional(Type... more) {
        Overload.Fixed fixed = (Overload.Fixed) parameters;
        List<Type> all = new ArrayList<>(fixed.types());
        all.addAll(List.of(more));
        parameters = new Overload.Fixed(List.copyOf(all), fixed.required(), fixed.result());
        return this;
    }

    /** Lets the types depend on the arguments. The description, such as {@code ANY, ...}, tells overloads apart. */
    public Declaration generic(String description, Signature.Resolver resolver) {
        parameters = new Overload.Generic(description, resolver);
        return this;
    }

    public Declaration neverFails() {
        return safeWhen(arguments -> true);
    }

    /** Says for which arguments, such as a valid literal pattern, no row can raise an error. */
    public Declaration safeWhen(Predicate<List<Expr>> condition) {
        isSafe = condition;
        return this;
    }

    /** Has the code see rows with NULL arguments too. */
    public Declaration acceptsNulls() {
        isStrict = false;
        return this;
    }

    /** Lets the code use {@link Invocation#statement}, and so keeps it from running while a query is planned. */
    public Declaration readsStatement() {
        stability = Overload.Stability.STABLE;
        return this;
    }

    /** Says that each evaluation may give another value. */
    public Declaration isVolatile() {
        stability = Overload.Stability.VOLATILE;
        return this;
    }

    /** Ends with a maker of kernels, one for each worker and call. Such a kernel sets its result's NULLs itself. */
    public void kernel(Function<Invocation, Kernel> kernels) {
        declared.accept(new Overload(names, parameters, isSafe, stability, isStrict, kernels));
    }

    /** Ends with code that appends one value, or a NULL, for each row. It is made for each worker and call. */
    public void appending(Function<Invocation, RowKernel.Body> bodies) {
        boolean skipsNulls = isStrict;
        kernel(call -> new RowKernel(call, skipsNulls, bodies.apply(call)));
    }

    /** Ends with code that gives a row's logical value (see {@code Cells}) or null. It is the slowest form. */
    public void values(Function<Row, @Nullable Object> body) {
        appending(call -> (row, out) -> out.appendPhysical(Cells.toPhysical(call.type(), body.apply(row))));
    }

    /** Ends with code that gives a row's word, which is checked against the range of the result's type. */
    public void words(ToLongFunction<Row> body) {
        appending(call -> {
            long min = Ranges.min(call.type());
            long max = Ranges.max(call.type());
            return (row, out) -> {
                long word = body.applyAsLong(row);
                if (word < min || word > max) {
                    throw row.outOfRange();
                }
                out.appendWord(word);
            };
        });
    }

    /** Ends with code that writes a row's text. */
    public void texts(BiConsumer<Row, TextBuffer> body) {
        appending(call -> {
            TextBuffer text = new TextBuffer();
            return (row, out) -> {
                text.clear(); // an earlier row may have failed halfway
                body.accept(row, text);
                text.moveTo(out);
            };
        });
    }

    /** Ends with code that gives a row's DOUBLE. */
    public void doubles(ToDoubleFunction<Row> body) {
        appending(call -> (row, out) -> out.appendWord(Double.doubleToRawLongBits(body.applyAsDouble(row))));
    }

    /** Ends with code that gives a row's BOOLEAN. */
    public void tests(Predicate<Row> body) {
        appending(call -> (row, out) -> out.appendWord(body.test(row) ? 1 : 0));
    }
}
