package dev.tufa.adapter.csv;

import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** A CSV file read with known types, one split for each range of records. */
record CsvTable(CsvFile file, Schema schema, Tuning tuning) implements Table {
    @Override
    public List<Split> splits(ScanRequest request) {
        RecordRanges ranges = new RecordRanges(file, tuning.segmentRows());
        List<Split> splits = new ArrayList<>(ranges.count());
        for (int range = 0; range < ranges.count(); range++) {
            splits.add(split(ranges, range, request.columns(), request.context().zone()));
        }
        return splits;
    }

    private Split split(RecordRanges ranges, int range, List<Integer> columns, ZoneId zone) {
        return new Split() {
            @Override
            public BatchReader open(Backend backend) {
                return new CsvBatches(() -> ranges.open(range, schema.size()), schema, columns, tuning, zone, backend);
            }

            @Override
            public long estimatedRows() {
                return file.estimateRows(file.size() / ranges.count());
            }
        };
    }
}
