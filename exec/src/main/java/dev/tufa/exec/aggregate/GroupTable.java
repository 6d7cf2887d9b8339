package dev.tufa.exec.aggregate;

import com.google.common.primitives.Ints;
import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.GroupCache;
import dev.tufa.exec.hash.KeyTable;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.registry.StatementContext;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One worker's groups: their keys and the states of their aggregates. */
final class GroupTable {
    private static final long MAX_CACHE_CELLS = 1 << 21;

    private final Grouping grouping;
    private final List<Integer> leadingKeys;
    private final KeyTable table;
    private final GroupCache cache;
    private final Aggregates aggregates;
    private final Schema stateSchema;
    private final Schema resultSchema;
    private final Vector[] scratch;
    private final Vector hashes;
    private final Repeats repeats = new Repeats();
    private int[] groups = {};

    /** Makes an empty table, whose {@link GroupCache} may have up to {@code cacheCells} cells. */
    GroupTable(Grouping grouping, long cacheCells, Workspace workspace, StatementContext statement) {
        this.grouping = grouping;
        this.leadingKeys = grouping.leadingKeys();
        this.table = KeyTable.ofGroups(grouping.keyTypes(), workspace);
        this.cache = new GroupCache(table, leadingKeys.size(), cacheCells, workspace);
        this.aggregates = grouping.newAggregates(workspace, statement);
        this.stateSchema = grouping.keysAnd(aggregates.stateTypes());
        this.resultSchema = grouping.resultSchema();
        this.scratch = Vector.array(leadingKeys.size());
        this.hashes = new Vector(Type.BIGINT, workspace);
        for (Vector key : scratch) {
            key.growIn(workspace);
        }
        aggregates.ensureGroups(size());
    }

    /** Makes an empty table with as large a cache as a worker can afford. */
    static GroupTable ofInput(Context context, Grouping grouping, Workspace workspace) {
        long affordable = context.memoryLimitBytes() / context.threads() / 256;
        return new GroupTable(grouping, Math.min(MAX_CACHE_CELLS, affordable), workspace, context.bindings());
    }

    /** Returns the number of groups. Without keys there is always one. */
    int size() {
        return leadingKeys.isEmpty() ? 1 : table.size();
    }

    /** Whether groups are found without hashing. */
    boolean isDense() {
        return cache.isComplete();
    }

    Schema stateSchema() {
        return stateSchema;
    }

    void makeRoom(long groupCount) {
        table.makeRoom(groupCount);
    }

    /** Returns each row's group, borrowed. */
    int[] add(MaterializedBatch input) {
        int[] numbers = groups(input.rowCount());
        MaterializedBatch firsts =
                leadingKeys.isEmpty() || isDense() ? null : repeats.firstRows(input, grouping.keys());
        assignGroups(firsts == null ? input : firsts, grouping.keys(), null);
        if (firsts != null) {
            repeats.spread(numbers, input.rowCount());
        }
        aggregates.add(numbers, input);
        return numbers;
    }

    /** Makes each row a group of its own. Until it is cleared, the table is then good only for its states. */
    void addUngrouped(MaterializedBatch input) {
        int count = input.rowCount();
        int first = table.size();
        cache.skip(count);
        table.append(Vector.readAll(input, grouping.keys(), scratch), SelectionVector.all(count));
        aggregates.ensureGroups(table.size());
        int[] numbers = groups(count);
        for (int row = 0; row < count; row++) {
            numbers[row] = first + row;
        }
        aggregates.add(numbers, input);
    }

    /** As {@link #add}, for a batch that {@link #states} wrote, with the hashes of its keys if they are at hand. */
    int[] merge(MaterializedBatch states, long @Nullable [] keyHashes) {
        int[] numbers = assignGroups(states, leadingKeys, keyHashes);
        aggregates.merge(numbers, states, leadingKeys.size());
        return numbers;
    }

    /** Returns one column of the keys, by group. */
    Vector key(int index) {
        return table.key(index);
    }

    /** Returns each group's result of a call of COUNT, borrowed. No other call is finished, so none can fail. */
    long[] counts(int call) {
        return aggregates.result(call, 0, size()).words();
    }

    private int[] assignGroups(MaterializedBatch batch, List<Integer> columns, long @Nullable [] keyHashes) {
        int[] numbers = groups(batch.rowCount());
        if (!columns.isEmpty()) {
            Vector[] keys = Vector.readAll(batch, columns, scratch);
            if (keyHashes == null) {
                cache.insert(keys, batch.rowCount(), numbers);
            } else {
                table.insert(keys, keyHashes, batch.rowCount(), numbers);
            }
            aggregates.ensureGroups(table.size());
        }
        return numbers;
    }

    private int[] groups(int count) {
        groups = Ints.ensureCapacity(groups, count, count / 2);
        return groups;
    }

    /** Returns the hashes of some groups' keys, borrowed. */
    long[] hashes(int from, int count) {
        long[] out = hashes.resetWords(Type.BIGINT, count);
        table.hashKeys(from, count, scratch, out);
        return out;
    }

    /** Whether the keys are so slow to hash that their hashes are worth keeping. */
    boolean keepsHashes() {
        return table.textBytes() > 0;
    }

    /** Returns the length of all the keys' strings that are not codes. */
    long textBytes() {
        return table.textBytes();
    }

    /** Returns the keys and partial states of some groups, borrowed. */
    MaterializedBatch states(int from, int count) {
        return withKeys(stateSchema, from, count, aggregates.states(from, count));
    }

    /** Returns the keys and results of some groups, borrowed. */
    MaterializedBatch results(int from, int count) {
        return withKeys(resultSchema, from, count, aggregates.results(from, count));
    }

    private MaterializedBatch withKeys(Schema schema, int from, int count, Vector[] others) {
        Column[] columns = new Column[schema.size()];
        for (int i = 0; i < scratch.length; i++) {
            columns[i] = table.key(i).read(SelectionVector.range(from, count), scratch[i]);
        }
        System.arraycopy(others, 0, columns, scratch.length, others.length);
        return MaterializedBatch.borrowing(schema, columns, count);
    }

    /** Hands all partial states to {@code target}, in batches of at most {@code batchRows}. */
    void writeStates(int batchRows, Consumer<MaterializedBatch> target) {
        for (int from = 0; from < size(); from += batchRows) {
            target.accept(states(from, Math.min(batchRows, size() - from)));
        }
    }

    /** Forgets all groups, keeping the arrays. */
    void clear() {
        table.clear();
        cache.clear();
        aggregates.clear();
    }

    long memorySize() {
        return table.memorySize() + cache.memorySize() + aggregates.memorySize();
    }
}
