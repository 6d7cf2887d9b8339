package dev.tufa.planner.estimate;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Predicates;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** What a node is expected to produce. A column's spread is worked out only if it is asked for. */
public final class Estimate {
    private final double rows;
    private final double work;
    private final BitSet columns;
    private final IntFunction<Spread> derivation;
    private final Map<Integer, Spread> spreads = new HashMap<>();

    Estimate(double rows, double work, BitSet columns, IntFunction<Spread> derivation) {
        this.rows = Math.min(Math.max(1, rows), 1e100);
        this.work = work;
        this.columns = columns;
        this.derivation = derivation;
    }

    public double rows() {
        return rows;
    }

    /** Returns roughly the nanoseconds that producing the rows takes, beyond what scanning the tables must. */
    public double work() {
        return work;
    }

    /** Returns the node's columns, which the caller must not change. */
    public BitSet columns() {
        return columns;
    }

    public Spread spread(int column) {
        Spread spread = spreads.get(column);
        if (spread == null) {
            spread = derivation.apply(column);
            spread = spread.distinct() > rows ? spread.withCounts(rows, spread.domain()) : spread;
            spreads.put(column, spread);
        }
        return spread;
    }

    /** Returns the spread of an expression, which has at most as many values as its columns have combinations. */
    public Spread spread(Expr expr) {
        if (expr instanceof Expr.ColumnRef column) {
            return spread(column.index());
        } else if (Predicates.is(expr, Function.CAST)) {
            return spread(expr.operands().get(0))
                    .withRange(Double.NaN, Double.NaN)
                    .unfilterable();
        }
        return Spread.unknown(combinations(Ids.listOf(Ids.readBy(expr))));
    }

    /** Returns how many different combinations of values these columns have. */
    public double combinations(List<Integer> ids) {
        Map<Spread.Origin, Double> byOrigin = new LinkedHashMap<>();
        for (int id : ids) {
            Spread spread = spread(id);
            double product = byOrigin.getOrDefault(spread.origin(), 1.0) * spread.distinct();
            byOrigin.put(spread.origin(), Math.min(product, spread.origin().rows()));
        }
        double combinations = 1;
        for (double product : byOrigin.values()) {
            combinations *= product;
        }
        return Math.min(rows, combinations);
    }
}
