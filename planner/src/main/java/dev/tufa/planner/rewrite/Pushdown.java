package dev.tufa.planner.rewrite;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves each conjunct as far down as it may go. On the way, an outer join whose unmatched rows would be rejected becomes
 * an inner one, one whose matched rows would be becomes an anti join, and a mark join whose mark is tested becomes a semi or anti join.
 */
public final class Pushdown {
    private final Columns columns;
    private final boolean impliesFilters;

    public Pushdown(Columns columns, boolean impliesFilters) {
        this.columns = columns;
        this.impliesFilters = impliesFilters;
    }

    public Node apply(Node root) {
        return push(root, List.of(), List.of());
    }

    /**
     * Returns the node filtered by the conjuncts.
     *
     * @param later predicates that stay above, and that every row from here must pass to have any effect
     */
    private Node push(Node node, List<Expr> conjuncts, List<Expr> later) {
        if (Nodes.any(conjuncts, Predicates::isNeverTrue)) {
            return new Node.Values(Ids.listOf(node.columns()), List.of());
        } else if (node instanceof Node.Filter filter) {
            return push(filter.input(), Nodes.concat(Predicates.conjuncts(filter.conjuncts()), conjuncts), later);
        } else if (node instanceof Node.Join join) {
            return join(join, conjuncts, later);
        } else if (node instanceof Node.Compute compute) {
            Split split = Split.of(conjuncts, conjunct -> canInline(compute, conjunct));
            List<Expr> inlined = Predicates.conjuncts(Nodes.map(
                    split.moved(), conjunct -> Simplifier.afterReplacing(conjunct, compute.inline(conjunct))));
            Node input = push(compute.input(), inlined, Nodes.concat(later, split.kept()));
            return Node.Filter.of(compute.withInput(input), split.kept());
        } else if (node instanceof Node.Aggregate aggregate && !aggregate.keys().isEmpty()) {
            return through(aggregate, Ids.setOf(aggregate.keys()), conjuncts);
        } else if (node instanceof Node.Window window) {
            return through(window, Ids.setOf(window.partition()), conjuncts);
        } else if (node instanceof Node.Generate generate) {
            return generate(generate, conjuncts);
        } else if (node instanceof Node.Sort sort) {
            return through(sort, sort.columns(), conjuncts);
        } else if (node instanceof Node.Union union) {
            return union(union, conjuncts);
        }
        return Node.Filter.of(node.mapInputs(this::apply), withoutRepeats(conjuncts));
    }

    private static List<Expr> withoutRepeats(List<Expr> conjuncts) {
        return Nodes.any(conjuncts, Effects::isVolatile) ? conjuncts : Nodes.distinct(conjuncts);
    }

    private static boolean canInline(Node.Compute compute, Expr conjunct) {
        List<Expr> used = Nodes.select(compute.expressions(), compute.ids(), Ids.readBy(conjunct));
        return used.isEmpty() || (Predicates.areSafe(used) && compute.fitsInline(conjunct));
    }

    private Node through(Node.Unary node, BitSet passing, List<Expr> conjuncts) {
        Split split = Split.of(conjuncts, conjunct -> Ids.readsOnly(conjunct, passing));
        return Node.Filter.of(node.withInput(push(node.input(), split.moved(), List.of())), split.kept());
    }

    /** A row that generates nothing is dropped, as by EXCEPT ALL, and so must raise no error in a filter above. */
    private Node generate(Node.Generate generate, List<Expr> conjuncts) {
        BitSet passing = generate.input().columns();
        Split split = Split.safeOver(conjuncts, passing);
        List<Expr> below = split.moved();
        if (impliesFilters) {
            below.addAll(ImpliedFilters.over(passing, split.kept()));
        }
        return Node.Filter.of(generate.withInput(push(generate.input(), below, List.of())), split.kept());
    }

    private Node union(Node.Union union, List<Expr> conjuncts) {
        Split split = Split.of(conjuncts, conjunct -> true);
        List<Node> inputs = new ArrayList<>();
        List<List<Integer>> sources = new ArrayList<>();
        for (int i = 0; i < union.inputs().size(); i++) {
            List<Integer> source = union.sources().get(i);
            List<Expr> renamed = Nodes.map(split.moved(), conjunct -> columns.rename(conjunct, union.ids(), source));
            Node input = push(union.inputs().get(i), renamed, List.of());
            if (!isEmpty(input)) {
                inputs.add(input);
                sources.add(source);
            }
        }
        return inputs.isEmpty()
                ? new Node.Values(union.ids(), List.of())
                : Node.Filter.of(new Node.Union(inputs, union.ids(), sources), split.kept());
    }

    private static boolean isEmpty(Node node) {
        return (node instanceof Node.Compute || node instanceof Node.Filter)
                ? isEmpty(node.inputs().get(0))
                : node instanceof Node.Values values && values.rows().isEmpty();
    }

    private Node join(Node.Join join, List<Expr> conjuncts, List<Expr> later) {
        Node stricter = stricter(join, conjuncts, later);
        if (stricter != null) {
            return push(stricter, conjuncts, later);
        }
        return switch (join.kind()) {
            case INNER -> innerJoin(join, conjuncts, later);
            case FULL -> Node.Filter.of(join.mapInputs(this::apply), conjuncts);
            default -> leftJoin(join, conjuncts, later);
        };
    }

    /** Returns a join that emits fewer rows, if the filters above would drop the others. */
    private @Nullable Node stricter(Node.Join join, List<Expr> conjuncts, List<Expr> later) {
        List<Expr> conditions = join.conditions();
        if (join.kind() == JoinKind.MARK) {
            return testedMark(join, conjuncts);
        } else if (join.kind() != JoinKind.LEFT && join.kind() != JoinKind.FULL) {
            return null;
        }
        List<Expr> filters = Nodes.concat(conjuncts, later);
        if (rejectNulls(filters, join.right())) {
            return join.kind() == JoinKind.LEFT
                    ? Node.Join.of(JoinKind.INNER, join.left(), join.right(), conditions)
                    : Node.Join.of(JoinKind.LEFT, join.right(), join.left(), conditions);
        }
        if (join.kind() == JoinKind.LEFT) {
            return Nodes.any(conjuncts, conjunct -> rejectsMatches(conjunct, join)) ? unmatchedRows(join) : null;
        }
        return rejectNulls(filters, join.left())
                ? Node.Join.of(JoinKind.LEFT, join.left(), join.right(), conditions)
                : null;
    }

    /** Whether a conjunct asks for NULL in a right column that no match has it in. */
    private static boolean rejectsMatches(Expr conjunct, Node.Join join) {
        return Predicates.is(conjunct, Function.IS_NULL)
                && conjunct.operands().get(0) instanceof Expr.ColumnRef column
                && join.right().columns().get(column.index())
                && Nodes.any(join.conditions(), condition -> Predicates.rejectsNulls(condition, Ids.readBy(column)));
    }

    private Node unmatchedRows(Node.Join join) {
        List<Integer> padded = Ids.listOf(join.right().columns());
        return new Node.Compute(
                Node.Join.of(JoinKind.ANTI, join.left(), join.right(), join.conditions()),
                padded,
                Nodes.map(padded, id -> new Expr.Literal(null, columns.type(id))));
    }

    private static boolean rejectNulls(List<Expr> filters, Node side) {
        BitSet padded = side.columns();
        return Nodes.any(filters, filter -> Predicates.rejectsNulls(filter, padded) || foldsToFalse(filter, padded));
    }

    /** Sees through COALESCE and CASE, by trying the filter on NULLs. */
    private static boolean foldsToFalse(Expr filter, BitSet padded) {
        Expr onNulls = filter.mapColumns(
                column -> padded.get(column.index()) ? new Expr.Literal(null, column.type()) : column);
        return Predicates.isNeverTrue(Simplifier.afterReplacing(filter, onNulls));
    }

    private @Nullable Node testedMark(Node.Join join, List<Expr> conjuncts) {
        Expr mark = columns.ref(join.mark());
        boolean wanted = conjuncts.contains(mark);
        boolean twoValued = !Nodes.any(join.conditions(), condition -> !Predicates.isNeverNull(condition));
        boolean unwanted = twoValued
                && (conjuncts.contains(Predicates.test(Function.NOT, mark))
                        || conjuncts.contains(Predicates.test(Function.NOT, Predicates.isTrue(mark))));
        if (!wanted && !unwanted) {
            return null;
        }
        Node filtered =
                Node.Join.of(wanted ? JoinKind.SEMI : JoinKind.ANTI, join.left(), join.right(), join.conditions());
        return new Node.Compute(filtered, List.of(join.mark()), List.of(wanted ? Expr.Literal.TRUE : Predicates.FALSE));
    }

    private Node innerJoin(Node.Join join, List<Expr> conjuncts, List<Expr> later) {
        BitSet leftColumns = join.left().columns();
        BitSet rightColumns = join.right().columns();
        Split left = Split.safeOver(Nodes.concat(Predicates.conjuncts(join.conditions()), conjuncts), leftColumns);
        Split right = Split.safeOver(left.kept(), rightColumns);
        // A tentative copy that gets no further has nothing to save.
        List<Expr> conditions = Nodes.filter(right.kept(), conjunct -> !Predicates.is(conjunct, Function.TENTATIVE));
        List<Expr> toLeft = left.moved();
        List<Expr> toRight = right.moved();
        if (impliesFilters) {
            toLeft.addAll(ImpliedFilters.across(conditions, toRight, rightColumns, leftColumns));
            toRight.addAll(ImpliedFilters.across(conditions, toLeft, leftColumns, rightColumns));
            toLeft.addAll(ImpliedFilters.over(leftColumns, conditions));
            toRight.addAll(ImpliedFilters.over(rightColumns, conditions));
        }
        List<Expr> above = Nodes.concat(later, conditions);
        return join.with(push(join.left(), toLeft, above), push(join.right(), toRight, above), conditions);
    }

    /** Handles the kinds that emit left rows: LEFT, SEMI, ANTI and MARK. */
    private Node leftJoin(Node.Join join, List<Expr> conjuncts, List<Expr> later) {
        BitSet leftColumns = join.left().columns();
        BitSet rightColumns = join.right().columns();
        boolean keepsEveryRow = join.kind() == JoinKind.LEFT || join.kind() == JoinKind.MARK;
        Split left = keepsEveryRow
                ? Split.of(conjuncts, conjunct -> Ids.readsOnly(conjunct, leftColumns))
                : Split.safeOver(conjuncts, leftColumns);
        // Of a mark's conditions, one that may be NULL also decides whether the mark is.
        boolean isMark = join.kind() == JoinKind.MARK;
        Split right = Split.of(
                isMark ? join.conditions() : Predicates.conjuncts(join.conditions()),
                condition -> Ids.readsOnly(condition, rightColumns)
                        && !Effects.canFail(condition)
                        && (!isMark || Predicates.isNeverNull(condition)));
        List<Expr> conditions = right.kept();
        List<Expr> toLeft = left.moved();
        List<Expr> toRight = Predicates.conjuncts(right.moved());
        List<Expr> aboveLeft = Nodes.concat(later, left.kept());
        List<Expr> aboveRight = isMark ? List.of() : conditions;
        if (impliesFilters) {
            toLeft.addAll(ImpliedFilters.over(leftColumns, left.kept()));
            toLeft.addAll(ImpliedFilters.over(leftColumns, join.kind() == JoinKind.SEMI ? conditions : List.of()));
            toRight.addAll(ImpliedFilters.across(aboveRight, toLeft, leftColumns, rightColumns));
            toRight.addAll(ImpliedFilters.over(rightColumns, aboveRight));
        }
        Node joined =
                join.with(push(join.left(), toLeft, aboveLeft), push(join.right(), toRight, aboveRight), conditions);
        return Node.Filter.of(joined, left.kept());
    }
}
