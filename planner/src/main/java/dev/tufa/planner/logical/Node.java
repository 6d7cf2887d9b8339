package dev.tufa.planner.logical;

import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.type.Type;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** A relational operator. Its columns are those of its inputs unless it says otherwise. */
public sealed interface Node {
    List<Node> inputs();

    /** Returns a copy whose inputs have been passed through {@code change}, from left to right. */
    Node mapInputs(UnaryOperator<Node> change);

    /** Returns a new set of the columns that this node supplies. */
    BitSet columns();

    /** Returns the node's own expressions over rows. Only these can refer to an outer query. */
    default List<Expr> expressions() {
        return List.of();
    }

    default Node mapExpressions(UnaryOperator<Expr> change) {
        return this;
    }

    /** Returns a new set of the columns that this node itself reads. */
    default BitSet reads() {
        return Ids.readBy(expressions());
    }

    /** A node without inputs. */
    sealed interface Leaf extends Node {
        List<Integer> ids();

        @Override
        default List<Node> inputs() {
            return List.of();
        }

        @Override
        default Node mapInputs(UnaryOperator<Node> change) {
            return this;
        }

        @Override
        default BitSet columns() {
            return Ids.setOf(ids());
        }
    }

    /** A node with one input. */
    sealed interface Unary extends Node {
        Node input();

        Node withInput(Node input);

        @Override
        default List<Node> inputs() {
            return List.of(input());
        }

        @Override
        default Node mapInputs(UnaryOperator<Node> change) {
            return withInput(change.apply(input()));
        }

        @Override
        default BitSet columns() {
            return input().columns();
        }
    }

    /** Reads the table's columns at {@code ordinals}. */
    record Scan(Source source, List<Integer> ids, List<Integer> ordinals) implements Leaf {}

    /** Rows of expressions that read no column. */
    record Values(List<Integer> ids, List<List<Expr>> rows) implements Leaf {}

    /** Reads the columns {@code sources} of a plan that runs once for all its readers. */
    record Shared(SharedPlan plan, List<Integer> ids, List<Integer> sources) implements Leaf {}

    /** Keeps the rows for which every conjunct is TRUE. One that can fail is guarded by those before it. */
    record Filter(Node input, List<Expr> conjuncts) implements Unary {
        public static Node of(Node input, List<Expr> conjuncts) {
            if (conjuncts.isEmpty()) {
                return input;
            }
            Filter whole = input instanceof Filter below
                    ? new Filter(below.input, Nodes.concat(below.conjuncts, conjuncts))
                    : new Filter(input, conjuncts);
            // As in PostgreSQL, a constant that is not true spares the other conjuncts, and so their errors.
            return Nodes.any(whole.conjuncts, Predicates::isNeverTrue)
                    ? new Filter(whole.input, List.of(Predicates.FALSE))
                    : whole;
        }

        @Override
        public Node withInput(Node input) {
            return new Filter(input, conjuncts);
        }

        @Override
        public List<Expr> expressions() {
            return conjuncts;
        }

        @Override
        public Node mapExpressions(UnaryOperator<Expr> change) {
            return new Filter(input, Nodes.map(conjuncts, change));
        }
    }

    /** Adds a column for each expression. The expressions do not see each other. */
    record Compute(Node input, List<Integer> ids, List<Expr> expressions) implements Unary {
        private static final int MAX_INLINED_GROWTH = 1000;

        public static Node of(Node input, List<Integer> ids, List<Expr> expressions) {
            return ids.isEmpty() ? input : new Compute(input, ids, expressions);
        }

        /** Returns {@code expr} in terms of the input's columns. */
        public Expr inline(Expr expr) {
            return expr.mapColumns(column -> {
                int at = ids.indexOf(column.index());
                return at < 0 ? column : expressions.get(at);
            });
        }

        /** Whether {@link #inline} gives a result of moderate size. Nested columns can grow exponentially. */
        public boolean fitsInline(Expr expr) {
            return size(inline(expr)) <= size(expr) + MAX_INLINED_GROWTH;
        }

        private static int size(Expr expr) {
            int size = 1;
            for (Expr operand : expr.operands()) {
                size += size(operand);
            }
            return size;
        }

        /** Returns a node that adds to {@code newInput} only those of these columns that are in {@code wanted}. */
        public Node only(BitSet wanted, Node newInput) {
            return of(newInput, Nodes.select(ids, ids, wanted), Nodes.select(expressions, ids, wanted));
        }

        @Override
        public Node withInput(Node input) {
            return new Compute(input, ids, expressions);
        }

        @Override
        public BitSet columns() {
            return Ids.union(input.columns(), Ids.setOf(ids));
        }

        @Override
        public Node mapExpressions(UnaryOperator<Expr> change) {
            return new Compute(input, ids, Nodes.map(expressions, change));
        }
    }

    /**
     * Joins on the AND of the conditions. For MARK, the column {@code mark} is the three-valued OR of that over all
     * right rows. RIGHT, RIGHT_SEMI and RIGHT_ANTI appear only once the build side is chosen, and MARK_IN never does.
     */
    record Join(JoinKind kind, Node left, Node right, List<Expr> conditions, int mark) implements Node {
        public static final int NO_MARK = -1;

        public static Join of(JoinKind kind, Node left, Node right, List<Expr> conditions) {
            return new Join(kind, left, right, conditions, NO_MARK);
        }

        public Join with(Node newLeft, Node newRight, List<Expr> newConditions) {
            return new Join(kind, newLeft, newRight, newConditions, mark);
        }

        /** Returns the same join with its inputs exchanged. A mark join has no such form. */
        public Join flip() {
            JoinKind flipped = switch (kind) {
                case INNER, FULL -> kind;
                case LEFT -> JoinKind.RIGHT;
                case RIGHT -> JoinKind.LEFT;
                case SEMI -> JoinKind.RIGHT_SEMI;
                case RIGHT_SEMI -> JoinKind.SEMI;
                case ANTI -> JoinKind.RIGHT_ANTI;
                case RIGHT_ANTI -> JoinKind.ANTI;
                case MARK, MARK_IN -> throw new IllegalStateException("a mark join cannot be flipped");
            };
            return of(flipped, right, left, conditions);
        }

        @Override
        public List<Node> inputs() {
            return List.of(left, right);
        }

        @Override
        public Join mapInputs(UnaryOperator<Node> change) {
            return with(change.apply(left), change.apply(right), conditions);
        }

        @Override
        public BitSet columns() {
            if (kind == JoinKind.RIGHT_SEMI || kind == JoinKind.RIGHT_ANTI) {
                return right.columns();
            }
            BitSet columns = left.columns();
            if (kind.emitsPairs()) {
                columns.or(right.columns());
            } else if (kind.isMark()) {
                columns.set(mark);
            }
            return columns;
        }

        @Override
        public List<Expr> expressions() {
            return conditions;
        }

        @Override
        public Join mapExpressions(UnaryOperator<Expr> change) {
            return with(left, right, Nodes.map(conditions, change));
        }
    }

    /**
     * A join whose right input reads columns of the left one.
     *
     * @param guard TRUE for the left rows whose outcome is used; the right input must not fail on others
     * @param scalar whether this is a LEFT join to an aggregate without keys, whose row may be left out when it has no
     *     input because the reader takes a NULL count for 0
     * @param onDemand whether no part of the right input may run unless a left row passes the guard
     */
    record Dependent(Join join, Expr guard, boolean scalar, boolean onDemand) implements Node {
        public Dependent with(Join newJoin) {
            return new Dependent(newJoin, guard, scalar, onDemand);
        }

        @Override
        public List<Node> inputs() {
            return join.inputs();
        }

        @Override
        public Dependent mapInputs(UnaryOperator<Node> change) {
            return with(join.mapInputs(change));
        }

        @Override
        public BitSet columns() {
            return join.columns();
        }

        @Override
        public List<Expr> expressions() {
            return Nodes.concat(join.conditions(), List.of(guard));
        }

        @Override
        public Node mapExpressions(UnaryOperator<Expr> change) {
            return new Dependent(join.mapExpressions(change), change.apply(guard), scalar, onDemand);
        }
    }

    /** The rows of {@code input}, which runs only if {@code demand} has a row. No pass sees it as a join. */
    record Gate(Node input, Node demand) implements Node {
        @Override
        public List<Node> inputs() {
            return List.of(input, demand);
        }

        @Override
        public Node mapInputs(UnaryOperator<Node> change) {
            return new Gate(change.apply(input), change.apply(demand));
        }

        @Override
        public BitSet columns() {
            return input.columns();
        }
    }

    /** Supplies the keys, which keep their ids, and a column for each call. Without keys it has exactly one row. */
    record Aggregate(Node input, List<Integer> keys, List<Integer> ids, List<AggregateCall> calls) implements Unary {
        public static Aggregate distinct(Node input, List<Integer> keys) {
            return new Aggregate(input, keys, List.of(), List.of());
        }

        /** Returns these calls over {@code newInput}, grouped by {@code moreKeys} as well. */
        public Aggregate regroup(Node newInput, List<Integer> moreKeys) {
            return new Aggregate(newInput, Nodes.distinct(Nodes.concat(keys, moreKeys)), ids, calls);
        }

        @Override
        public Node withInput(Node input) {
            return new Aggregate(input, keys, ids, calls);
        }

        @Override
        public BitSet columns() {
            return Ids.setOf(Nodes.concat(keys, ids));
        }

        @Override
        public BitSet reads() {
            BitSet reads = Ids.setOf(keys);
            for (AggregateCall call : calls) {
                reads.or(Nodes.readBy(call));
            }
            return reads;
        }
    }

    /** Emits each row once for each list of expressions, which fill the added columns. */
    record Expand(Node input, List<Integer> ids, List<List<Expr>> copies) implements Unary {
        @Override
        public Node withInput(Node input) {
            return new Expand(input, ids, copies);
        }

        @Override
        public BitSet columns() {
            return Ids.union(input.columns(), Ids.setOf(ids));
        }

        /** The expressions are constants and columns of the input, so no pass has cause to change them. */
        @Override
        public BitSet reads() {
            BitSet reads = new BitSet();
            copies.forEach(copy -> reads.or(Ids.readBy(copy)));
            return reads;
        }
    }

    /** Adds a column for each call. */
    record Window(Node input, List<Integer> partition, List<SortKey> order, List<Integer> ids, List<WindowCall> calls)
            implements Unary {
        /** A frame for the functions that ignore theirs. */
        public static final WindowCall.Frame ROWS_SO_FAR = new WindowCall.Frame(
                WindowCall.Unit.ROWS,
                new WindowCall.Bound(WindowCall.Edge.UNBOUNDED_PRECEDING, null),
                new WindowCall.Bound(WindowCall.Edge.CURRENT_ROW, null));

        /** Numbers the rows of each partition from 1, in the BIGINT column {@code id}. */
        public static Window rowNumber(Node input, List<Integer> partition, List<SortKey> order, int id) {
            WindowCall call =
                    new WindowCall(WindowCall.Operation.ROW_NUMBER, List.of(), null, ROWS_SO_FAR, Type.BIGINT);
            return new Window(input, partition, order, List.of(id), List.of(call));
        }

        @Override
        public Node withInput(Node input) {
            return new Window(input, partition, order, ids, calls);
        }

        @Override
        public BitSet columns() {
            return Ids.union(input.columns(), Ids.setOf(ids));
        }

        @Override
        public BitSet reads() {
            BitSet reads = Ids.setOf(Nodes.concat(partition, Nodes.map(order, SortKey::column)));
            for (WindowCall call : calls) {
                reads.or(Ids.setOf(call.arguments()));
                if (call.aggregate() != null) {
                    reads.or(Nodes.readBy(call.aggregate()));
                }
            }
            return reads;
        }
    }

    /** Orders the rows. Filters, computed columns and limits above it keep the order. */
    record Sort(Node input, List<SortKey> keys) implements Unary {
        @Override
        public Node withInput(Node input) {
            return new Sort(input, keys);
        }

        @Override
        public BitSet reads() {
            return Ids.setOf(Nodes.map(keys, SortKey::column));
        }
    }

    /** As the physical limit. */
    record Limit(Node input, Expr offset, Expr limit) implements Unary {
        public static final Expr NO_BOUND = new Expr.Literal(null, Type.BIGINT);

        @Override
        public Node withInput(Node input) {
            return new Limit(input, offset, limit);
        }
    }

    /** UNION ALL. For each input, {@code sources} lists the columns that become {@code ids}. */
    record Union(List<Node> inputs, List<Integer> ids, List<List<Integer>> sources) implements Node {
        @Override
        public Node mapInputs(UnaryOperator<Node> change) {
            return new Union(Nodes.map(inputs, change), ids, sources);
        }

        @Override
        public BitSet columns() {
            return Ids.setOf(ids);
        }

        @Override
        public BitSet reads() {
            BitSet reads = new BitSet();
            for (List<Integer> source : sources) {
                reads.or(Ids.setOf(source));
            }
            return reads;
        }
    }

    /** As the physical node; it adds a column for each generator. */
    record Generate(Node input, List<Integer> ids, List<Generator> generators) implements Unary {
        @Override
        public Node withInput(Node input) {
            return new Generate(input, ids, generators);
        }

        @Override
        public BitSet columns() {
            return Ids.union(input.columns(), Ids.setOf(ids));
        }

        @Override
        public BitSet reads() {
            BitSet reads = new BitSet();
            generators.forEach(generator -> reads.or(Ids.setOf(generator.arguments())));
            return reads;
        }
    }

    /** As the physical sample. Its input is a scan, and its seed is volatile unless the user gave one. */
    record Sample(Node input, Expr percent, Expr seed) implements Unary {
        @Override
        public Node withInput(Node input) {
            return new Sample(input, percent, seed);
        }

        @Override
        public List<Expr> expressions() {
            return List.of(percent, seed);
        }
    }

    /** As the physical recursion. The inputs of {@code rounds} are the seed and the step; no pass sees it as a union. */
    record Recursion(int id, Union rounds, boolean distinct) implements Node {
        @Override
        public List<Node> inputs() {
            return rounds.inputs();
        }

        @Override
        public Node mapInputs(UnaryOperator<Node> change) {
            return new Recursion(id, (Union) rounds.mapInputs(change), distinct);
        }

        @Override
        public BitSet columns() {
            return rounds.columns();
        }

        @Override
        public BitSet reads() {
            return rounds.reads();
        }
    }

    /** All columns of the rows that the recursion {@code id} emitted in the round before. */
    record WorkingRows(int id, List<Integer> ids) implements Leaf {}
}
