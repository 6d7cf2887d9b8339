package dev.tufa.spark.task;

import dev.tufa.exec.frame.Frame;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.util.List;
import java.util.function.Supplier;

/** Frames as a table. Each scan reads them anew. */
public record FrameTable(Schema schema, Supplier<Frames> frames) implements Table {
    @Override
    public List<Split> splits(ScanRequest request) {
        return List.of(backend -> read(frames.get(), request.columns()));
    }

    private BatchReader read(Frames each, List<Integer> columns) {
        return () -> {
            byte[] frame = each.next();
            return frame == null
                    ? null
                    : Frame.lend(frame, 0, frame.length, schema).intoColumns(columns);
        };
    }
}
