package dev.tufa.exec.query;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.expression.ColumnFilters;
import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.table.TableResolver;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Opens scans, leaving out the splits that their filters rule out. */
final class Scans {
    /** Each batch of a join that has a key goes through all of that key's rows. */
    private static final long MOST_ROWS_PER_KEY = 256;

    private Scans() {}

    /** Asks a table for its splits. Of the rows that meet {@code condition}, only the first {@code limit} are needed. */
    static List<Split> splits(Context context, Table table, PlanNode.Scan scan, Expr condition, long limit) {
        if (table.isStored()) {
            return table.splits(ScanRequest.of(scan.columns(), context));
        }
        ColumnFilters pushed = ColumnFilters.of(condition, scan.columns(), context.bindings());
        OptionalLong safeLimit =
                pushed.complete() && limit < Long.MAX_VALUE ? OptionalLong.of(limit) : OptionalLong.empty();
        Schema schema = scan.table().schema().select(scan.columns());
        return table.splits(new ScanRequest(scan.columns(), pushed.filters(), safeLimit, context)).stream()
                .<Split>map(split -> new CheckedSplit(split, scan.table().name(), schema))
                .toList();
    }

    static Flow open(Context context, Table table, List<Split> all, List<Integer> columns, List<RowFilter> filters) {
        List<Split> splits = new ArrayList<>();
        for (Split split : all) {
            if (mayPass(split, filters)) {
                splits.add(filters.isEmpty() ? split : new SkippableSplit(split, filters));
            }
        }
        // Behind a filter, there may be too few rows left to repay a check of them all.
        return Flow.of(splits)
                .clusteredOn(column -> table.isSorted(columns.get(column))
                        || (filters.isEmpty() && OrderCheck.ascends(context, splits, column)));
    }

    /** Returns the rows of the stored table that a node only filters and projects, with allowed expressions; or else -1. */
    static long storedRows(PlanNode node, TableResolver tables, Predicate<Expr> allowed) {
        if (node instanceof PlanNode.Scan scan) {
            Table table = tables.resolve(scan.table());
            return table.isStored() ? table.statistics().rows() : -1;
        }
        boolean plain = (node instanceof PlanNode.Filter filter && allowed.test(filter.condition()))
                || (node instanceof PlanNode.Project project
                        && project.expressions().stream().allMatch(allowed));
        return plain ? storedRows(node.inputs().get(0), tables, allowed) : -1;
    }

    /** Whether a node only filters a stored table, in which each word of a column has a few rows that lie together. */
    static boolean isSearchable(PlanNode node, int column, TableResolver tables) {
        if (node instanceof PlanNode.Filter filter && !Effects.isVolatile(filter.condition())) {
            return isSearchable(filter.input(), column, tables);
        } else if (node instanceof PlanNode.Scan scan) {
            Table table = tables.resolve(scan.table());
            int key = scan.columns().get(column);
            return table.isStored()
                    && table.isSorted(key)
                    && table.statistics().rows() <= MOST_ROWS_PER_KEY * table.distinctValues(key);
        }
        return false;
    }

    /** Returns the rows of the largest stored table that a join's filter on a column reaches, sorted on it; or else 0. */
    static long sortedRows(PlanNode node, int column, TableResolver tables) {
        if (node instanceof PlanNode.Scan scan) {
            Table table = tables.resolve(scan.table());
            return table.isStored() && table.isSorted(scan.columns().get(column))
                    ? table.statistics().rows()
                    : 0;
        }
        FilterRoutes routes = FilterRoutes.ofJoinKey(node, column);
        long most = 0;
        for (SidewaysFilter filter : routes.first()) {
            for (PlanNode input : node instanceof PlanNode.UnionAll
                    ? node.inputs()
                    : node.inputs().subList(0, 1)) {
                most = Math.max(most, sortedRows(input, filter.column(), tables));
            }
        }
        for (SidewaysFilter filter : routes.second()) {
            most = Math.max(most, sortedRows(node.inputs().get(1), filter.column(), tables));
        }
        return most;
    }

    private static boolean mayPass(Split split, List<RowFilter> filters) {
        for (RowFilter filter : filters) {
            ColumnRange range = filter.range();
            if (range != null && !split.mayContain(range)) {
                return false;
            }
        }
        return true;
    }

    /** Asks again when its turn comes, since a top-N's bound may have tightened by then. */
    private record SkippableSplit(Split split, List<RowFilter> filters) implements Split {
        @Override
        public BatchReader open(Backend backend) {
            return mayPass(split, filters) ? split.open(backend) : () -> null;
        }

        @Override
        public @Nullable ColumnRange searchableRange(int column) {
            return split.searchableRange(column);
        }

        @Override
        public long estimatedRows() {
            return split.estimatedRows();
        }
    }
}
