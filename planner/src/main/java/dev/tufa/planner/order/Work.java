package dev.tufa.planner.order;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import java.util.List;

/**
 * The cost of a subplan, as a list of steps that each know the relations beneath them. A join higher up sends its keys
 * down as filters, and each step above a filtered relation then has that much less to do.
 */
final class Work {
    /** A join's filter, which keeps {@code fraction} of the rows of the relations that it reaches. */
    record KeyFilter(long relations, double fraction) {}

    private final long[] relations;
    private final double[] costs;

    private Work(long[] relations, double[] costs) {
        this.relations = relations;
        this.costs = costs;
    }

    static Work of(long relations, double cost) {
        return new Work(new long[] {relations}, new double[] {cost});
    }

    double total(List<KeyFilter> filters) {
        double total = 0;
        for (int i = 0; i < costs.length; i++) {
            total += costs[i] * fraction(relations[i], filters);
        }
        return total;
    }

    /** Returns the fraction of the rows of a set of relations that the filters keep. */
    static double fraction(long relations, List<KeyFilter> filters) {
        double fraction = 1;
        for (int i = 0; i < filters.size(); i++) {
            KeyFilter filter = filters.get(i);
            fraction *= (filter.relations & relations) != 0 ? filter.fraction : 1;
        }
        return fraction;
    }

    Work filtered(List<KeyFilter> filters) {
        double[] reduced = new double[costs.length];
        for (int i = 0; i < costs.length; i++) {
            reduced[i] = costs[i] * fraction(relations[i], filters);
        }
        return new Work(relations, reduced);
    }

    Work plus(Work other) {
        return new Work(Longs.concat(relations, other.relations), Doubles.concat(costs, other.costs));
    }

    Work plus(long stepRelations, double cost) {
        return plus(of(stepRelations, cost));
    }
}
