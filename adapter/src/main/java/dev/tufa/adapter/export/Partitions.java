package dev.tufa.adapter.export;

import dev.tufa.adapter.fileset.PartitionNames;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.Zone;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds where the partition changes, in rows that are sorted by the partition columns. */
final class Partitions {
    private final Schema keyColumns;
    private final List<String> keyNames;
    private final List<Integer> keys;
    private final ValueFormatter formatter;
    private final Vector[] scratch;
    private @Nullable Partition current;

    /** The text of each partition column. */
    record Partition(List<String> names, List<@Nullable String> values) implements Serializable {
        /** Returns the partition's folder, which it makes within another. */
        Path makeFolder(Path root) throws IOException {
            synchronized (Partition.class) {
                return makeFolderAlone(root);
            }
        }

        private Path makeFolderAlone(Path root) throws IOException {
            Path folder = root;
            for (int key = 0; key < names.size(); key++) {
                Path plain = folder.resolve(PartitionNames.folder(names.get(key), values.get(key), false));
                // Where letter case does not count, the name may lead to the folder of another value.
                boolean taken = Files.exists(plain)
                        && !plain.toRealPath().toString().endsWith(String.valueOf(plain.getFileName()));
                folder = Files.createDirectories(
                        taken ? folder.resolve(PartitionNames.folder(names.get(key), values.get(key), true)) : plain);
            }
            return folder;
        }
    }

    Partitions(Schema columns, List<Integer> keys, ZoneId zone) {
        this.keyColumns = columns.select(keys);
        this.keyNames = List.copyOf(keyColumns.names());
        this.keys = keys;
        this.formatter = new ValueFormatter(new Zone(zone));
        this.scratch = Vector.array(keys.size());
    }

    /** Whether values that sort as equal are always spelt alike, which -0.0 and 0.0 are not. */
    static boolean canName(Type type) {
        return !type.kind().isNested() && !type.kind().isFloating() && type.kind() != Kind.INTERVAL;
    }

    /** Hands on each run of rows with equal keys, after announcing its partition if that is a new one. */
    void divide(MaterializedBatch batch, Consumer<Partition> begin, Consumer<SelectionVector> rows) {
        Vector[] values = Vector.readAll(batch, keys, scratch);
        for (int start = 0; start < batch.rowCount(); ) {
            Partition partition = at(values, start);
            int end = endOfRun(values, partition, start, batch.rowCount());
            if (!partition.equals(current)) {
                current = partition;
                begin.accept(partition);
            }
            rows.accept(batch.selection().slice(start, end - start));
            start = end;
        }
    }

    private int endOfRun(Vector[] values, Partition partition, int start, int count) {
        int inside = start;
        int outside = count;
        for (int probe = count - 1; outside - inside > 1; probe = (inside + outside) >>> 1) {
            if (at(values, probe).equals(partition)) {
                inside = probe;
            } else {
                outside = probe;
            }
        }
        return outside;
    }

    private Partition at(Vector[] values, int row) {
        List<@Nullable String> texts = new ArrayList<>(values.length);
        for (int key = 0; key < values.length; key++) {
            texts.add(values[key].isNull(row) ? null : formatter.text(keyColumns.type(key), values[key], row));
        }
        return new Partition(keyNames, texts);
    }
}
