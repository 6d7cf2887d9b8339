package dev.tufa.exec.sort;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.exec.backend.Backends;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.memory.MemoryPool;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Cursor;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.pipeline.Tuning;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** Runs one blocking operator over rows of physical cells, and checks on closing that it gave everything back. */
public final class QueryRig implements AutoCloseable {
    private static final long AMPLE_BYTES = 1L << 30;

    private final Random random;
    private final MemoryPool budget;
    private final Environment environment;
    private final Cancellation cancellation = new Cancellation();
    private final Profile profile = new Profile();
    private final QueryScope scope;
    private final Context context;

    public QueryRig(Random random, Path temp, int threads, int batchRows, long limitBytes, boolean forceSpill) {
        this.random = random;
        this.budget = MemoryPool.withLimit(limitBytes);
        Backend backend = Backends.named(random.nextInt(4) == 0 ? "arrow" : "heap", AMPLE_BYTES);
        Tuning tuning = new Tuning(batchRows, 10 * batchRows, forceSpill, false, true, true);
        this.environment = new Environment(backend, budget.child(limitBytes), temp, threads, tuning);
        this.scope = new QueryScope(environment, Bindings.NONE, cancellation);
        this.context = scope.context("sort", profile);
    }

    /** Returns a rig with random threads, backend and spilling, and batches small enough for the rows to fill many. */
    public static QueryRig varied(Random random, Path temp, int rows) {
        int batchRows = RandomCells.oneOf(random, List.of(1 + rows / 400, 3 + rows / 40, 2048));
        return new QueryRig(
                random, temp, 1 + random.nextInt(4), Math.min(batchRows, 2048), AMPLE_BYTES, random.nextInt(3) == 0);
    }

    /** Takes a share of the limit for good, as tables do. */
    public void occupy(double share) {
        budget.reserve("tables").resize((long) (share * budget.limitBytes()));
    }

    public Context context() {
        return context;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    public Profile profile() {
        return profile;
    }

    /** Returns the rows in morsels of random sizes. Text is plain, in one dictionary, in many, or any of these. */
    public Flow flow(List<Type> types, List<List<Object>> rows) {
        Schema schema = Schema.unnamed(types);
        int[] styles = random.ints(types.size(), 0, 4).toArray();
        Vector[] whole = new Vector[types.size()];
        Arrays.setAll(whole, i -> vector(schema.type(i), rows, i, true));
        List<Split> splits = new ArrayList<>();
        for (int from = 0, size; from < rows.size(); from += size) {
            size = Math.min(
                    rows.size() - from, 1 + random.nextInt(environment.tuning().segmentRows()));
            Vector[] columns = new Vector[types.size()];
            for (int i = 0; i < columns.length; i++) {
                int style = styles[i] == 3 ? random.nextInt(3) : styles[i];
                columns[i] = style == 0
                        ? whole[i].read(SelectionVector.range(from, size), new Vector())
                        : vector(schema.type(i), rows.subList(from, from + size), i, style == 1);
            }
            MaterializedBatch batch = MaterializedBatch.borrowing(schema, columns, size);
            splits.add(Split.of(Integer.MAX_VALUE, () -> BatchReader.of(() -> context.materialize(batch))));
        }
        return Flow.of(splits);
    }

    private static Vector vector(Type type, List<List<Object>> rows, int column, boolean coded) {
        Vector plain = new Vector(type);
        rows.forEach(row -> plain.appendPhysical(row.get(column)));
        if (!coded || type.kind() != Kind.VARCHAR || rows.isEmpty()) {
            return plain;
        }
        Map<Object, Integer> codes = new LinkedHashMap<>();
        rows.forEach(row -> codes.putIfAbsent(row.get(column), codes.size()));
        Vector entries = new Vector(type);
        codes.keySet().forEach(text -> entries.appendPhysical(Objects.requireNonNullElse(text, "unused")));
        int[] offsets = new int[codes.size() + 1];
        System.arraycopy(entries.ends(), 0, offsets, 1, codes.size());
        Vector vector = new Vector();
        long[] words = vector.resetCodes(type, rows.size(), new Dictionary(entries.bytes(), offsets));
        for (int row = 0; row < rows.size(); row++) {
            words[row] = requireNonNull(codes.get(rows.get(row).get(column)));
        }
        vector.addNulls(plain);
        return vector;
    }

    /** Reads a flow to its end, in order. */
    public List<List<Object>> read(Flow flow, List<Type> types) {
        List<List<Object>> rows = new ArrayList<>();
        Cursor cursor = new Cursor(context, flow, Schema.unnamed(types), 1000);
        for (MaterializedBatch next = cursor.next(); next != null; next = cursor.next()) {
            try (MaterializedBatch batch = next) {
                for (int position = 0; position < batch.rowCount(); position++) {
                    List<Object> row = new ArrayList<>();
                    for (int i = 0; i < types.size(); i++) {
                        row.add(batch.column(i).at(position));
                    }
                    rows.add(row);
                }
            }
        }
        assertThat(environment.memory().reservedBytes())
                .as("bytes still reserved after the last row")
                .isZero();
        return rows;
    }

    @Override
    public void close() {
        scope.close();
        assertThat(environment.memory().reservedBytes()).isZero();
        assertThat(environment.backend().allocatedBytes()).isZero();
    }
}
