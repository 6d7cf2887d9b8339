package dev.tufa.planner.estimate;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Columns;
import java.util.List;

/** What the executor's operators take, in rough nanoseconds on one thread. */
public final class Costs {
    /** Passing one row on to the next operator. */
    public static final double ROW = 1;

    /** Testing one pair of rows in a join without keys. */
    public static final double PAIR = 2;

    /** Putting one row in a join's table, apart from the columns that it carries. */
    public static final double BUILD = 10;

    private static final double CACHED_ENTRIES = 50_000;
    private static final double DENSE_ENTRIES = 8_000_000;

    private Costs() {}

    /** Returns the cost of copying one value. */
    public static double copy(Type type) {
        return type.kind() == Kind.VARCHAR ? 15 : 3;
    }

    /** Returns the cost of putting one row in a join's table. In a large hashed one, finding its place is a lookup too. */
    public static double build(Estimate build, List<Expr> keys) {
        boolean hashed = !keys.isEmpty() && !isDense(build, keys);
        return BUILD + (hashed && build.rows() >= CACHED_ENTRIES ? probe(build, keys) : 0);
    }

    /** Returns the cost of looking one row up in a join's table. */
    public static double probe(Estimate build, List<Expr> keys) {
        if (isDense(build, keys)) {
            return 2 * keys.size();
        }
        return (build.rows() < CACHED_ENTRIES ? 4 : 10) + 2 * keys.size();
    }

    /** Returns the cost of finding one row's group. */
    public static double group(Estimate input, List<Integer> keys, Columns columns) {
        if (keys.isEmpty() || (keys.size() == 1 && isDense(input.spread(keys.get(0)), columns.type(keys.get(0))))) {
            return 3;
        }
        double finding = input.combinations(keys) < CACHED_ENTRIES ? 5 : 15;
        double comparing = 0;
        for (int key : keys) {
            Spread spread = input.spread(key);
            finding = spread.sorted() ? 0 : finding;
            // Text with few values is grouped by its dictionary codes.
            comparing += spread.domain() < CACHED_ENTRIES ? 1 : copy(columns.type(key));
        }
        return finding + comparing;
    }

    /** Whether a join's keys together have a place in an array. */
    private static boolean isDense(Estimate build, List<Expr> keys) {
        double entries = 1;
        for (Expr key : keys) {
            entries *= span(build.spread(key), key.type());
        }
        return entries <= DENSE_ENTRIES;
    }

    private static boolean isDense(Spread spread, Type type) {
        return span(spread, type) <= DENSE_ENTRIES;
    }

    private static double span(Spread spread, Type type) {
        return type.kind().isExactWord() ? spread.max() - spread.min() + 1 : Double.POSITIVE_INFINITY;
    }
}
