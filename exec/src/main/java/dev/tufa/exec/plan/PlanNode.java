package dev.tufa.exec.plan;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.tufa.exec.type.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A physical operator and its inputs. */
public sealed interface PlanNode extends Serializable {
    /** Returns the types of the output columns. */
    List<Type> types();

    List<PlanNode> inputs();

    /** An operator with one input, whose columns it passes on unless it says otherwise. */
    sealed interface Unary extends PlanNode {
        PlanNode input();

        @Override
        default List<Type> types() {
            return input().types();
        }

        @Override
        default List<PlanNode> inputs() {
            return List.of(input());
        }
    }

    /** Reads some columns of a table. A filter directly above it also skips segments. */
    record Scan(TableRef table, List<Integer> columns) implements PlanNode {
        public Scan {
            columns = List.copyOf(columns);
        }

        @Override
        public List<Type> types() {
            return Lists.transform(columns, table.schema()::type);
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of();
        }
    }

    /** Rows of expressions that read no column. */
    record Values(List<Type> types, List<List<Expr>> rows) implements PlanNode {
        public Values {
            types = List.copyOf(types);
            rows = rows.stream().map(List::copyOf).toList();
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of();
        }
    }

    /** Keeps the rows for which the condition is TRUE. Conjuncts that cannot fail are reordered at run time. */
    record Filter(PlanNode input, Expr condition) implements Unary {}

    /** Computes expressions. Plain column references cost nothing. */
    record Project(PlanNode input, List<Expr> expressions) implements Unary {
        public Project {
            expressions = List.copyOf(expressions);
        }

        @Override
        public List<Type> types() {
            return Lists.transform(expressions, Expr::type);
        }
    }

    /** Emits each input row once for each list of expressions. */
    record Expand(PlanNode input, List<List<Expr>> projections) implements Unary {
        public Expand {
            projections = projections.stream().map(List::copyOf).toList();
        }

        @Override
        public List<Type> types() {
            return Lists.transform(projections.get(0), Expr::type);
        }
    }

    /**
     * Builds a table from {@code right}, then streams {@code left} past it. Without keys it is a nested-loop join.
     * Where the kind allows, the right keys go down the left input as filters: through projections, group keys, unions
     * and both sides of other joins, to the scans.
     *
     * @param residual a further condition, over the left columns followed by the right ones
     * @param outputs the columns to emit, counted as in the residual; a mark comes after the last right column
     */
    record Join(
            JoinKind kind,
            PlanNode left,
            PlanNode right,
            List<JoinKey> keys,
            @Nullable Expr residual,
            List<Integer> outputs)
            implements PlanNode {
        public Join {
            keys = List.copyOf(keys);
            outputs = List.copyOf(outputs);
            checkArgument(
                    kind != JoinKind.MARK_IN || (keys.size() == 1 && residual == null),
                    "MARK_IN takes one key and no residual");
        }

        /** Returns a join of the same outputs with the sides swapped. {@code newLeft} has the right input's types. */
        public Join swapped(JoinKind newKind, PlanNode newLeft) {
            int width = left.types().size();
            int rightWidth = right.types().size();
            IntUnaryOperator move = column -> column < width ? column + rightWidth : column - width;
            return new Join(
                    newKind,
                    newLeft,
                    left,
                    Lists.transform(keys, key -> new JoinKey(key.right(), key.left(), key.nullsMatch())),
                    residual == null
                            ? null
                            : residual.mapColumns(ref -> new Expr.ColumnRef(move.applyAsInt(ref.index()), ref.type())),
                    Lists.transform(outputs, move::applyAsInt));
        }

        @Override
        public List<Type> types() {
            return typesOver(left.types(), right.types());
        }

        /** Returns the types of the output, for a caller that has those of the inputs at hand. */
        public List<Type> typesOver(List<Type> leftTypes, List<Type> rightTypes) {
            int width = leftTypes.size();
            List<Type> types = new ArrayList<>(outputs.size());
            for (int column : outputs) {
                types.add(
                        column < width
                                ? leftTypes.get(column)
                                : column - width < rightTypes.size() ? rightTypes.get(column - width) : Type.BOOLEAN);
            }
            return types;
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(left, right);
        }
    }

    /** Emits the keys and then the aggregates of each group. Without keys there is always exactly one group. */
    record Aggregate(PlanNode input, List<Integer> keys, List<AggregateCall> calls) implements Unary {
        public Aggregate {
            keys = List.copyOf(keys);
            calls = List.copyOf(calls);
        }

        @Override
        public List<Type> types() {
            List<Type> types = new ArrayList<>(Lists.transform(keys, input.types()::get));
            calls.forEach(call -> types.add(call.type()));
            return types;
        }
    }

    /** The first half of an aggregate without holistic or DISTINCT calls: each group's keys and partial states. */
    record PartialAggregate(Aggregate whole, List<Type> types) implements Unary {
        public PartialAggregate {
            types = List.copyOf(types);
        }

        @Override
        public PlanNode input() {
            return whole.input();
        }
    }

    /**
     * The second half, which merges the rows of any number of first halves.
     *
     * @param whole an aggregate whose keys are its first columns. Its input is not run, and gives only types
     */
    record FinalAggregate(PlanNode input, Aggregate whole) implements Unary {
        @Override
        public List<Type> types() {
            return whole.types();
        }
    }

    /** Sorts all rows. */
    record Sort(PlanNode input, List<SortKey> keys) implements Unary {
        public Sort {
            keys = List.copyOf(keys);
        }
    }

    /**
     * Skips {@code offset} rows and emits at most {@code limit}. Both are BIGINT expressions that read no column, and
     * NULL means no bound. Directly above a sort, the two run as one top-N.
     */
    record Limit(PlanNode input, Expr offset, Expr limit) implements Unary {}

    /** Emits the input's columns and then one for each call, in no promised order. */
    record Window(PlanNode input, List<Integer> partitionKeys, List<SortKey> orderKeys, List<WindowCall> calls)
            implements Unary {
        public Window {
            partitionKeys = List.copyOf(partitionKeys);
            orderKeys = List.copyOf(orderKeys);
            calls = List.copyOf(calls);
        }

        @Override
        public List<Type> types() {
            List<Type> types = new ArrayList<>(input.types());
            calls.forEach(call -> types.add(call.type()));
            return types;
        }
    }

    /** Emits each input in turn. Their columns are alike to {@code types}. */
    record UnionAll(List<PlanNode> inputs, List<Type> types) implements PlanNode {
        public UnionAll {
            inputs = List.copyOf(inputs);
            types = List.copyOf(types);
        }
    }

    /**
     * A subplan that occurs more than once under the same {@code id}. It runs once, and its rows are kept. Its types
     * and equality do not look at the input, or each subplan that is shared within it would double their cost.
     */
    record Shared(int id, PlanNode input, List<Type> types) implements Unary {
        public Shared(int id, PlanNode input) {
            this(id, input, List.copyOf(input.types()));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Shared shared && id == shared.id;
        }

        @Override
        public int hashCode() {
            return id;
        }
    }

    /** Repeats each row beside the generators' values, which are paired by position and padded with NULL. */
    record Generate(PlanNode input, List<Generator> generators) implements Unary {
        public Generate {
            generators = List.copyOf(generators);
        }

        @Override
        public List<Type> types() {
            List<Type> types = new ArrayList<>(input.types());
            generators.forEach(generator -> types.add(generator.type()));
            return types;
        }
    }

    /** Keeps each row of a table by chance. The percentage and the seed are DOUBLE, and read no column. */
    record Sample(Scan input, Expr percent, Expr seed) implements Unary {}

    /**
     * Emits the seed's rows, and then the step's again and again, until it has none.
     *
     * @param distinct whether a row that has come before is dropped
     */
    record Recursion(int id, PlanNode seed, PlanNode step, boolean distinct) implements PlanNode {
        @Override
        public List<Type> types() {
            return seed.types();
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(seed, step);
        }
    }

    /** Within the step of the recursion {@code id}, the rows that it emitted in the round before. */
    record WorkingRows(int id, List<Type> types) implements PlanNode {
        public WorkingRows {
            types = List.copyOf(types);
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of();
        }
    }
}
