package dev.tufa.exec.plan;

import dev.tufa.exec.error.Place;
import dev.tufa.exec.type.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scalar expression over the columns of one input. Equal records are the same expression. */
public sealed interface Expr extends Serializable {
    Type type();

    default List<Expr> operands() {
        return List.of();
    }

    /** Returns this expression with every column reference replaced. */
    default Expr mapColumns(java.util.function.Function<ColumnRef, Expr> replacement) {
        if (this instanceof ColumnRef column) {
            return replacement.apply(column);
        } else if (this instanceof Call call) {
            List<Expr> operands = new ArrayList<>(call.operands().size());
            for (Expr operand : call.operands()) {
                operands.add(operand.mapColumns(replacement));
            }
            return call.withOperands(operands);
        }
        return this;
    }

    /** Returns the input columns that this expression reads. */
    default BitSet columns() {
        BitSet columns = new BitSet();
        if (this instanceof ColumnRef column) {
            columns.set(column.index());
        }
        for (Expr operand : operands()) {
            columns.or(operand.columns());
        }
        return columns;
    }

    /** A column of the input. */
    record ColumnRef(int index, Type type) implements Expr {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof ColumnRef column && index == column.index && type.equals(column.type);
        }

        @Override
        public int hashCode() {
            return 31 * index + type.hashCode();
        }
    }

    /** A constant, as a logical value (see {@code Cells}). */
    record Literal(@Nullable Object value, Type type) implements Expr {
        public static final Literal TRUE = new Literal(true, Type.BOOLEAN);

        /** Java's maps are equal in any order, and SQL's are not. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Literal literal
                    && type.equals(literal.type)
                    && Objects.equals(value, literal.value)
                    && (!type.kind().isNested() || String.valueOf(value).equals(String.valueOf(literal.value)));
        }

        @Override
        public int hashCode() {
            return 31 * Objects.hashCode(value) + type.hashCode();
        }
    }

    /** A value bound at execution, counted from 0. */
    record Parameter(int index, Type type) implements Expr {}

    /**
     * A function, operator, cast or conditional; {@link Function} says which operand types each takes.
     *
     * @param place where it was written, for its errors. Calls that differ only in this are equal
     */
    record Call(
            Function function,
            List<Expr> operands,
            Type type,
            @Nullable Place place) implements Expr {
        public Call {
            operands = List.copyOf(operands);
        }

        public Call(Function function, List<Expr> operands, Type type) {
            this(function, operands, type, null);
        }

        public static Call of(Function function, Type type, Expr... operands) {
            return new Call(function, List.of(operands), type);
        }

        public Call withOperands(List<Expr> others) {
            return new Call(function, others, type, place);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Call call
                    && function == call.function
                    && type.equals(call.type)
                    && operands.equals(call.operands);
        }

        @Override
        public int hashCode() {
            return 31 * (31 * function.hashCode() + operands.hashCode()) + type.hashCode();
        }
    }
}
