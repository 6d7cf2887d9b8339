package dev.tufa.planner.estimate;

/**
 * How the values of one column are thought to be spread.
 *
 * @param distinct how many values occur
 * @param domain how many values those are drawn from; filters on other columns do not lower it
 * @param min the least value in its physical form, or NaN if unknown
 * @param sorted whether equal values lie together
 * @param filterable whether a join's filter on this column would reach a scan
 */
public record Spread(
        double distinct,
        double domain,
        double nullFraction,
        double min,
        double max,
        boolean sorted,
        boolean filterable,
        Origin origin) {
    /** The table or grouping that a column comes from. Its columns together have at most {@code rows} combinations. */
    public static final class Origin {
        private final double rows;
        private final boolean hasStatistics;

        Origin(double rows) {
            this(rows, true);
        }

        Origin(double rows, boolean hasStatistics) {
            this.rows = Math.max(1, rows);
            this.hasStatistics = hasStatistics;
        }

        double rows() {
            return rows;
        }
    }

    public Spread {
        distinct = Math.max(1, distinct);
        domain = Math.max(distinct, domain);
    }

    static Spread unknown(double distinct) {
        return new Spread(distinct, distinct, 0, Double.NaN, Double.NaN, false, false, new Origin(distinct));
    }

    Spread withCounts(double newDistinct, double newDomain) {
        return new Spread(newDistinct, newDomain, nullFraction, min, max, sorted, filterable, origin);
    }

    Spread withRange(double newMin, double newMax) {
        return new Spread(distinct, domain, nullFraction, newMin, newMax, sorted, filterable, origin);
    }

    Spread withOrigin(Origin newOrigin) {
        return new Spread(distinct, domain, nullFraction, min, max, sorted, filterable, newOrigin);
    }

    Spread unfilterable() {
        return new Spread(distinct, domain, nullFraction, min, max, false, false, origin);
    }

    /** Returns the spread after a random {@code fraction} of {@code rows} is kept. */
    Spread thinned(double rows, double fraction) {
        if (fraction >= 1) {
            return this;
        }
        double rowsPerValue = Math.max(1, rows / distinct);
        return withCounts(distinct * (1 - Math.pow(1 - fraction, rowsPerValue)), domain);
    }

    /** Returns the fraction of this column's values that the other column has too. */
    public double fractionIn(Spread other) {
        return Math.min(1, other.distinct / commonDomain(other));
    }

    /** Returns how many values two join keys are drawn from. Without statistics, the smaller is taken for a unique key. */
    double commonDomain(Spread other) {
        return origin.hasStatistics && other.origin.hasStatistics
                ? Math.max(domainWithin(other), other.domainWithin(this))
                : Math.min(domain, other.domain);
    }

    /**
     * Returns the part of the domain that lies in the other column's range. A calendar table spans far more days than
     * the facts that refer to it, and a query that picks some of its rows picks them where the facts are.
     */
    private double domainWithin(Spread other) {
        double overlap = (Math.min(max, other.max) - Math.max(min, other.min) + 1) / (max - min + 1);
        return overlap > 0 ? Math.max(distinct, domain * overlap) : domain;
    }
}
