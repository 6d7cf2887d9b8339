package dev.tufa.exec.table;

import java.util.List;
import java.util.OptionalLong;

/**
 * What one scan asks of a table. The filters and the limit are hints: the engine applies them again.
 *
 * @param columns the places in the table's schema of the columns that batches must hold, in this order. There may be
 *     none, and then only a batch's row count matters
 * @param filters conditions that every wanted row meets. A table may leave out any row that fails one
 * @param limit present only if the filters are the query's whole condition, and the first so many rows that pass them
 *     are enough. A table may stop there if it has applied <em>all</em> the filters exactly
 */
public record ScanRequest(List<Integer> columns, List<ColumnFilter> filters, OptionalLong limit, ScanContext context) {
    public ScanRequest {
        columns = List.copyOf(columns);
        filters = List.copyOf(filters);
    }

    /** Returns a request for every row. */
    public static ScanRequest of(List<Integer> columns, ScanContext context) {
        return new ScanRequest(columns, List.of(), OptionalLong.empty(), context);
    }
}
