package dev.tufa.adapter.arrow;

import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanContext;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An IPC file or stream as a table. A split is several small record batches, or some rows of a large one. */
record IpcTable(InputFile file, Schema schema, long rowCount, Set<Integer> untyped, boolean truncateTimes)
        implements Table {
    /** A batch may claim any number of rows, so it is divided only as far as its bytes warrant. */
    private static final int MIN_SPLIT_BYTES = 4096;

    /** Some rows of a record batch. */
    private record Part(IpcIndex.Entry batch, long from, long to) {}

    static IpcTable describe(InputFile file, boolean truncateTimes, Runnable checkCancelled) {
        return IpcInput.naming(file, () -> {
            try (IpcInput input = new IpcInput(file)) {
                IpcIndex index = IpcIndex.read(input, checkCancelled);
                List<ArrowField> fields = index.schema().fields();
                Set<Integer> untyped = IntStream.range(0, fields.size())
                        .filter(column -> fields.get(column).layout() == Layout.NULL)
                        .boxed()
                        .collect(Collectors.toSet());
                return new IpcTable(file, index.schema().schema(), index.rowCount(), untyped, truncateTimes);
            }
        });
    }

    @Override
    public Statistics statistics() {
        return Statistics.of(rowCount);
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        return IpcInput.naming(file, () -> {
            try (IpcInput input = new IpcInput(file)) {
                return new Scan(IpcIndex.read(input, request.context()::checkCancelled), request).splits();
            }
        });
    }

    private static List<Part> divide(IpcIndex.Entry batch, int splitRows) {
        long most = batch.isCompressed() ? 1 : batch.bytes() / MIN_SPLIT_BYTES;
        long count = Math.max(1, Math.min(most, batch.rowCount() / splitRows));
        long rows = batch.rowCount() / count;
        List<Part> parts = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            parts.add(new Part(batch, i * rows, i == count - 1 ? batch.rowCount() : (i + 1) * rows));
        }
        return parts;
    }

    private final class Scan {
        private final IpcIndex index;
        private final ScanContext context;
        private final ArrowDecoder decoder;
        private final Reservation dictionaryMemory;

        Scan(IpcIndex index, ScanRequest request) {
            if (!index.schema().schema().types().equals(schema.types())) {
                throw new TufaException(SqlState.IO_ERROR, "it changed while it was read; run the statement again");
            }
            this.index = index;
            this.context = request.context();
            this.decoder = new ArrowDecoder(index.schema(), request.columns(), truncateTimes);
            this.dictionaryMemory = context.reserve();
        }

        List<Split> splits() {
            List<Split> splits = new ArrayList<>();
            List<Part> parts = new ArrayList<>();
            long rows = 0;
            for (IpcIndex.Entry batch : index.batches()) {
                for (Part part : divide(batch, context.splitRows())) {
                    parts.add(part);
                    rows += part.to() - part.from();
                    if (rows >= context.splitRows()) {
                        splits.add(split(rows, List.copyOf(parts)));
                        parts.clear();
                        rows = 0;
                    }
                }
            }
            if (!parts.isEmpty()) {
                splits.add(split(rows, parts));
            }
            return splits;
        }

        private Split split(long rows, List<Part> parts) {
            return Split.of(rows, () -> new Reader(parts.iterator()));
        }

        private final class Reader implements BatchReader {
            private final Iterator<Part> parts;
            private final Reservation memory = context.reserve();
            private final IpcInput input = new IpcInput(file);
            private @Nullable RowRange rows;

            Reader(Iterator<Part> parts) {
                this.parts = parts;
            }

            @Override
            public @Nullable MaterializedBatch next() {
                return IpcInput.<@Nullable MaterializedBatch>naming(file, this::read);
            }

            private @Nullable MaterializedBatch read() {
                MaterializedBatch batch = rows == null ? null : rows.lend(context.batchRows());
                while (batch == null && parts.hasNext()) {
                    Part part = parts.next();
                    long offset = part.batch().offset();
                    memory.resize(0);
                    rows = decoder.open(
                                    IpcMessage.at(input, offset).batch(memory),
                                    index.dictionariesAt(offset, input, memory))
                            .limit(part.from(), part.to(), part.batch().rowsBefore());
                    batch = rows.lend(context.batchRows());
                }
                dictionaryMemory.resize(decoder.dictionaryBytes());
                return batch;
            }

            @Override
            public boolean lendsColumns() {
                return true;
            }

            @Override
            public void close() {
                memory.close();
                input.close();
            }
        }
    }
}
