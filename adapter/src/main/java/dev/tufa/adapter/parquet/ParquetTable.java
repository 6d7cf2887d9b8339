package dev.tufa.adapter.parquet;

import org.apache.parquet.format.RowGroup;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.List;

/** One Parquet file, with a split for each row group that its statistics do not rule out. */
record ParquetTable(Footer footer, MemoryPool memory) implements Table {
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
            RowGroupSplit split = new RowGroupSplit(new Portion(footer, group, firstRow, 0, rows), request);
            if (rows > 0 && split.mayPass()) {
                splits.add(split);
            }
            firstRow += group.getNum_rows();
        }
        return splits;
    }

    @Override
    public Statistics statistics() {
        return FooterStatistics.of(footer, memory);
    }
}
