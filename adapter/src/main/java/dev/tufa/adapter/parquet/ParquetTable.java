package dev.tufa.adapter.parquet;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.table.ScanContext;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.RowGroup;

/** One Parquet file, whose splits are the row groups that statistics do not rule out, or parts of large ones. */
record ParquetTable(Footer footer, MemoryPool memory) implements Table {
    private static final int PARTS_PER_THREAD = 2;
    /** Every part reads the dictionaries again, so it is several times the usual size. */
    private static final int LEAST_SPLITS_IN_PART = 4;

    private static final int LEAST_PAGES_IN_PART = 2;

    @Override
    public Schema schema() {
        return footer.schema().schema();
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        for (int column : request.columns()) {
            if (footer.schema().columns().get(column) instanceof Node.Unreadable node) {
                throw Place.of(footer.file())
                        .column(schema().name(column))
                        .blame(new TufaException(
                                SqlState.FEATURE_NOT_SUPPORTED, node.refusal() + "; select the other columns"));
            }
        }
        List<Split> splits = new ArrayList<>();
        long limit = request.filters().isEmpty() ? request.limit().orElse(Long.MAX_VALUE) : Long.MAX_VALUE;
        long firstRow = 0;
        for (RowGroup group : footer.metadata().getRow_groups()) {
            long rows = Math.min(group.getNum_rows(), limit - firstRow);
            Portion whole = new Portion(footer, group, firstRow, 0, rows);
            if (rows > 0 && new RowGroupSplit(whole, request).mayPass()) {
                whole.divide(parts(whole, request)).forEach(part -> splits.add(new RowGroupSplit(part, request)));
            }
            firstRow += group.getNum_rows();
        }
        return splits;
    }

    /**
     * Returns how many workers may share a row group. Each passes over the rows before its own, which is cheap only for
     * flat columns in many pages.
     */
    private int parts(Portion whole, ScanRequest request) {
        ScanContext context = request.context();
        long parts = Math.min(
                (long) PARTS_PER_THREAD * context.threads(),
                whole.rows() / ((long) LEAST_SPLITS_IN_PART * context.splitRows()));
        for (int column : request.columns()) {
            parts = Math.min(parts, pages(whole.group(), column) / LEAST_PAGES_IN_PART);
        }
        return context.threads() == 1 ? 1 : (int) Math.max(1, parts);
    }

    /** Returns how many pages a flat column has in a row group, or 0 if that is not known. */
    private long pages(RowGroup group, int column) {
        ColumnMetaData chunk = Footer.flatChunk(group, footer.schema().columns().get(column));
        return chunk == null || !chunk.isSetEncoding_stats()
                ? 0
                : chunk.getEncoding_stats().stream()
                        .mapToLong(PageEncodingStats::getCount)
                        .sum();
    }

    @Override
    public Statistics statistics() {
        return FooterStatistics.of(footer, memory);
    }
}
