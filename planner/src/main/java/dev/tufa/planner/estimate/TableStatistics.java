package dev.tufa.planner.estimate;

import dev.tufa.adapter.stored.ColumnStatistics;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.expression.Conjunction;
import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.expression.Filters;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.Overload;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import dev.tufa.planner.logical.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a scanned table's statistics, and tries filters on its sample. */
final class TableStatistics {
    /** Only filters without parameters or the clock are tried. */
    private TableStatistics() {}

    static Estimate estimate(Node.Scan scan) {
        double rows = scan.source().rows();
        Spread.Origin origin = new Spread.Origin(rows, knowsDistinctCounts(scan));
        return new Estimate(rows, rows * Costs.ROW, scan.columns(), id -> {
            StoredTable table = scan.source().table();
            int ordinal = scan.ordinals().get(scan.ids().indexOf(id));
            if (table == null) {
                return reported(scan.source(), ordinal, origin);
            }
            ColumnStatistics column = table.statistics(ordinal);
            double distinct = Math.min(rows, (double) column.distinctCount());
            double nulls = column.nullCount() / Math.max(1, rows);
            return new Spread(
                    distinct,
                    distinct,
                    nulls,
                    number(column.min()),
                    number(column.max()),
                    column.sorted(),
                    true,
                    origin);
        });
    }

    private static boolean knowsDistinctCounts(Node.Scan scan) {
        return scan.source().table() != null
                || scan.ordinals().stream()
                        .allMatch(ordinal -> column(scan.source(), ordinal).distinct() != null);
    }

    private static Statistics.OfColumn column(Source source, int ordinal) {
        return source.statistics().columns().getOrDefault(ordinal, new Statistics.OfColumn(null, null, null, null));
    }

    /** Without a count of distinct values, there are taken to be as many as the rows and the range allow. */
    private static Spread reported(Source source, int ordinal, Spread.Origin origin) {
        Statistics.OfColumn column = column(source, ordinal);
        Type type = source.ref().schema().type(ordinal);
        double min = physical(type, column.min());
        double max = physical(type, column.max());
        double distinct = source.rows();
        if (column.distinct() != null) {
            distinct = Math.min(distinct, column.distinct().doubleValue());
        } else if (type.kind().isExactWord() && min <= max) {
            distinct = Math.min(distinct, max - min + 1);
        }
        double nulls = column.nulls() == null ? 0 : column.nulls().doubleValue() / Math.max(1, source.rows());
        return new Spread(distinct, distinct, Math.max(0, Math.min(1, nulls)), min, max, false, true, origin);
    }

    private static double physical(Type type, @Nullable Object value) {
        try {
            return number(Cells.toPhysical(type, value));
        } catch (TufaException e) {
            return Double.NaN; // A wrong statistic must not fail a query.
        }
    }

    private static double number(@Nullable Object cell) {
        return cell instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    /** Estimates a filter on a scan. The sample sees what formulas miss: skew, correlation and text patterns. */
    static double selectivity(Node.Scan scan, List<Expr> conjuncts, Estimate input) {
        StoredTable table = scan.source().table();
        List<Expr> sampled = Nodes.filter(conjuncts, TableStatistics::canSample);
        if (table == null || table.sampleRows() == 0 || sampled.isEmpty()) {
            return Selectivity.of(conjuncts, input);
        }
        int hits = hits(scan, table, Predicates.and(sampled));
        double oneRow = 1.0 / table.sampleRows();
        double fraction = hits > 0 ? hits * oneRow : Math.min(oneRow / 2, Selectivity.of(sampled, input));
        return fraction * Selectivity.of(Nodes.filter(conjuncts, conjunct -> !canSample(conjunct)), input);
    }

    private static boolean canSample(Expr conjunct) {
        return Predicates.isSafe(conjunct) && !isBoundLater(conjunct);
    }

    private static boolean isBoundLater(Expr expr) {
        return expr instanceof Expr.Parameter
                || (expr instanceof Expr.Call call && Effects.stability(call) == Overload.Stability.STABLE)
                || Nodes.any(expr.operands(), TableStatistics::isBoundLater);
    }

    private static int hits(Node.Scan scan, StoredTable table, Expr condition) {
        List<Integer> ids = Ids.listOf(Ids.readBy(condition));
        List<Integer> ordinals =
                Nodes.map(ids, id -> scan.ordinals().get(scan.ids().indexOf(id)));
        Column[] sample = Nodes.map(ordinals, table::sample).toArray(new Column[0]);
        MaterializedBatch batch =
                MaterializedBatch.borrowing(scan.source().ref().schema().select(ordinals), sample, table.sampleRows());
        Expr positional =
                condition.mapColumns(column -> new Expr.ColumnRef(ids.indexOf(column.index()), column.type()));
        return new Conjunction(Filters.compile(positional, Bindings.NONE))
                .select(batch)
                .count();
    }
}
