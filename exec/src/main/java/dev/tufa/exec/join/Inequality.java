package dev.tufa.exec.join;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A conjunct of a join's residual that compares the left row with the right one. Each side gets a rank, and the
 * conjunct can hold only where the right row's rank is at least the left row's. Ranks are rough where 64 bits cannot
 * hold a value, so the residual is still tested.
 */
record Inequality(Side probe, Side build) {
    /** The rank of a row that cannot be ruled out. */
    private static final long OPEN_PROBE = Long.MIN_VALUE;

    private static final long OPEN_BUILD = Long.MAX_VALUE;

    /**
     * An expression over one input.
     *
     * @param flip all ones if a greater value has a lower rank
     * @param margin 1 where an equal value does not do
     * @param open the rank that rules nothing out
     */
    record Side(Expr value, long flip, int margin, long open, boolean nullPasses) {}

    /** Returns up to two of a join's inequalities: the ends of a band if it has one, and otherwise the first. */
    static List<Inequality> of(JoinShape shape) {
        List<Inequality> found = new ArrayList<>();
        Expr residual = shape.residual();
        if (residual != null) {
            collect(residual, !shape.kind().isMark(), shape.probeWidth(), found);
        }
        for (int i = 0; i < found.size(); i++) {
            for (Inequality other : found.subList(i + 1, found.size())) {
                if (found.get(i).makesBandWith(other)) {
                    return List.of(found.get(i), other);
                }
            }
        }
        return found.subList(0, Math.min(2, found.size()));
    }

    /** Whether the two bound the same columns from both ends, which leaves far fewer pairs than two open ranges do. */
    private boolean makesBandWith(Inequality other) {
        return probe.flip() != other.probe.flip()
                && (probe.value().columns().equals(other.probe.value().columns())
                        || build.value().columns().equals(other.build.value().columns()));
    }

    /** To a mark, a comparison that is NULL is not the same as one that is FALSE. */
    private static void collect(Expr condition, boolean nullIsFalse, int width, List<Inequality> found) {
        if (!(condition instanceof Expr.Call call) || Effects.isVolatile(call)) {
            return;
        }
        List<Expr> operands = call.operands();
        if (call.function() == Function.AND
                || call.function() == Function.IS_TRUE
                || call.function() == Function.TENTATIVE) {
            operands.forEach(
                    operand -> collect(operand, nullIsFalse || call.function() == Function.IS_TRUE, width, found));
        } else if (nullIsFalse && call.function() == Function.OR && operands.size() == 2) {
            // An open-ended span: t < stop OR stop IS NULL.
            for (int i = 0; i < 2; i++) {
                if (operands.get(i) instanceof Expr.Call test && test.function() == Function.IS_NULL) {
                    add(operands.get(1 - i), test.operands().get(0), width, found);
                }
            }
        } else if (nullIsFalse) {
            add(call, null, width, found);
        }
    }

    private static void add(Expr condition, @Nullable Expr passesIfNull, int width, List<Inequality> found) {
        if (!(condition instanceof Expr.Call call)
                || call.function().mirrored() == null
                || (passesIfNull != null && !call.operands().contains(passesIfNull))) {
            return;
        }
        int probeAt = isOver(call.operands().get(0), 0, width) ? 0 : 1;
        Expr probe = call.operands().get(probeAt);
        Expr build = call.operands().get(1 - probeAt);
        if (!isOver(probe, 0, width) || !isOver(build, width, Integer.MAX_VALUE)) {
            return;
        }
        Function function = probeAt == 0 ? call.function() : call.function().mirrored();
        long flip = function == Function.GREATER || function == Function.GREATER_OR_EQUAL ? -1 : 0;
        boolean strict = function == Function.LESS || function == Function.GREATER;
        boolean exact = !probe.type().kind().isBytes()
                && !probe.type().isWide()
                && !build.type().isWide();
        Expr ownBuild = build.mapColumns(column -> new Expr.ColumnRef(column.index() - width, column.type()));
        found.add(new Inequality(
                new Side(probe, flip, strict && exact ? 1 : 0, OPEN_PROBE, probe.equals(passesIfNull)),
                new Side(ownBuild, flip, 0, OPEN_BUILD, build.equals(passesIfNull))));
    }

    private static boolean isOver(Expr expr, int from, int to) {
        BitSet columns = expr.columns();
        return columns.nextSetBit(0) >= from && columns.length() <= to;
    }
}
