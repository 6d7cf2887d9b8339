package dev.tufa.planner.estimate;

import dev.tufa.adapter.stored.ColumnStatistics;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.expression.Conjunction;
import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.expression.Filters;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.Overload;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a scanned table's statistics, and tries filters on its sample. */
final class TableStatistics {
    /** Only filters without parameters or the clock are tried. */
    private TableStatistics() {}

    static Estimate estimate(Node.Scan scan) {
        double rows = scan.source().rows();
        Spread.Origin origin = new Spread.Origin(rows, scan.source().table() != null);
        return new Estimate(rows, rows * Costs.ROW, scan.columns(), id -> {
            StoredTable table = scan.source().table();
            if (table == null) {
                return new Spread(rows, rows, 0, Double.NaN, Double.NaN, false, true, origin);
            }
            ColumnStatistics column =
                    table.statistics(scan.ordinals().get(scan.ids().indexOf(id)));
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
