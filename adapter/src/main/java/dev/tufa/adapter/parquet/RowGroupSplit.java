package dev.tufa.adapter.parquet;

import dev.tufa.exec.column.Backend;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.ScanContext;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;

/** A scan's share of one row group. */
record RowGroupSplit(Portion portion, ScanRequest request) implements Split {
    /** Returns false if the statistics show that no row passes the request's filters. */
    boolean mayPass() {
        return request.filters().stream()
                .allMatch(filter -> bounds(filter.column()).mayPass(filter));
    }

    @Override
    public boolean mayContain(ColumnRange range) {
        int column = request.columns().get(range.column());
        return !portion.footer().schema().schema().type(column).kind().isExactWord()
                || bounds(column).mayContain(range);
    }

    private ChunkBounds bounds(int column) {
        return ChunkBounds.of(
                portion.footer(),
                portion.group(),
                portion.footer().schema().columns().get(column));
    }

    @Override
    public BatchReader open(Backend backend) {
        ScanContext context = request.context();
        return new RowGroupReader(
                portion, request.columns(), context.batchRows(), context.reserve(), context::checkCancelled);
    }

    @Override
    public boolean isCheapToRepeat() {
        return true;
    }

    @Override
    public long estimatedRows() {
        return portion.rows();
    }
}
