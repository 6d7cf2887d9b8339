package dev.tufa.planner.estimate;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.planner.logical.Equality;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates a join. Of two key columns, the one with the smaller domain is taken to have its values in the other. */
public final class JoinEstimates {
    /** The least fraction that an anti join is thought to keep, as it would hardly be asked for otherwise. */
    private static final double LEAST_UNMATCHED = 0.1;

    private final Estimate left;
    private final Estimate right;
    private final List<Equality> keys = new ArrayList<>();
    private final double pairs;

    private JoinEstimates(Estimate left, Estimate right, List<Expr> conditions) {
        this.left = left;
        this.right = right;
        List<Expr> residual = new ArrayList<>();
        for (Expr condition : Predicates.conjuncts(conditions)) {
            Equality key = Equality.between(condition, left.columns(), right.columns());
            if (key != null) {
                keys.add(key);
            } else {
                residual.add(condition);
            }
        }
        double product = left.rows() * right.rows();
        Estimate both = new Estimate(product, 0, left.columns(), id -> side(id).spread(id));
        this.pairs = product / keyDomain() * Selectivity.of(residual, both);
    }

    /** Estimates the join, given the estimates of its inputs. */
    public static Estimate of(Node.Join join, Estimate left, Estimate right) {
        return switch (join.kind()) {
            case RIGHT, RIGHT_SEMI, RIGHT_ANTI -> of(join.flip(), right, left);
            default -> new JoinEstimates(left, right, join.conditions()).estimate(join);
        };
    }

    private Estimate side(int id) {
        return left.columns().get(id) ? left : right;
    }

    /** Returns how many values the keys together are drawn from. Those of one table cannot outnumber its rows. */
    private double keyDomain() {
        Map<List<Spread.Origin>, Double> byOrigins = new LinkedHashMap<>();
        for (Equality key : keys) {
            Spread first = left.spread(key.left());
            Spread second = right.spread(key.right());
            List<Spread.Origin> origins = List.of(first.origin(), second.origin());
            double domain = first.commonDomain(second);
            double earlier = byOrigins.getOrDefault(origins, 1.0);
            double most = Math.min(first.origin().rows(), second.origin().rows());
            byOrigins.put(origins, Math.max(Math.max(earlier, domain), Math.min(earlier * domain, most)));
        }
        double product = 1;
        for (double domain : byOrigins.values()) {
            product *= domain;
        }
        return product;
    }

    /** Returns the fraction of one side's rows that have a match. */
    private double matched(boolean ofLeft) {
        double fraction = 1;
        for (Equality key : keys) {
            Spread first = left.spread(key.left());
            Spread second = right.spread(key.right());
            fraction *= ofLeft ? first.fractionIn(second) : second.fractionIn(first);
        }
        return Math.min(fraction, pairs / (ofLeft ? left : right).rows());
    }

    private Estimate estimate(Node.Join join) {
        JoinKind kind = join.kind();
        double leftMatched = matched(true);
        double rightMatched = matched(false);
        double unmatchedLeft = left.rows() * (1 - leftMatched);
        double rows = switch (kind) {
            case INNER -> pairs;
            case LEFT -> pairs + unmatchedLeft;
            case FULL -> pairs + unmatchedLeft + right.rows() * (1 - rightMatched);
            case SEMI -> left.rows() * leftMatched;
            case ANTI -> Math.max(unmatchedLeft, left.rows() * LEAST_UNMATCHED);
            default -> left.rows();
        };
        double leftKept = kind.keepsUnmatchedLeft() ? rows / left.rows() : leftMatched;
        double work = left.work() + right.work() + Math.min(left.rows(), right.rows()) * Costs.BUILD + rows * Costs.ROW;
        BitSet columns = kind.emitsPairs()
                ? Ids.union(left.columns(), right.columns())
                : (BitSet) left.columns().clone();
        if (kind.isMark()) {
            columns.set(join.mark());
        }
        return new Estimate(rows, work, columns, id -> {
            if (id == join.mark()) {
                return Spread.unknown(2);
            }
            Estimate side = side(id);
            Spread partner = kind.keepsUnmatchedLeft() ? null : partner(id);
            Spread spread = side.spread(id);
            return partner == null
                    ? spread.thinned(side.rows(), left.columns().get(id) ? leftKept : rightMatched)
                    : spread.withCounts(
                            spread.distinct() * spread.fractionIn(partner),
                            Math.min(spread.domain(), partner.domain()));
        });
    }

    /** Returns the spread of what a column must equal, if it is a key. */
    private @Nullable Spread partner(int id) {
        for (Equality key : keys) {
            if (key.left() instanceof Expr.ColumnRef column && column.index() == id) {
                return right.spread(key.right());
            } else if (key.right() instanceof Expr.ColumnRef column && column.index() == id) {
                return left.spread(key.left());
            }
        }
        return null;
    }
}
