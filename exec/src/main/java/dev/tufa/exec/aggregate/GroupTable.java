package dev.tufa.exec.aggregate;

import dev.tufa.exec.accumulator.Aggregates;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.GroupCache;
import dev.tufa.exec.hash.KeyTable;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.registry.StatementContext;
import dev.tufa.exec.type.Schema;
import java.util.List;
import java.util.function.Consumer;

/** One worker's groups: their keys and the states of their aggregates. */
final class GroupTable {
    private final Grouping grouping;
    private final List<Integer> leadingKeys;
    private final KeyTable table;
    private final GroupCache cache;
    private final Aggregates aggregates;
    private final Schema stateSchema;
    private final Schema resultSchema;
    private final Vector[] scratch;
    private int[] groups = {};

    /** Makes an empty table, whose {@link GroupCache} may have up to {@code cacheCells} cells. */
    GroupTable(Grouping grouping, long cacheCells, Workspace workspace, StatementContext statement) {
        this.grouping = grouping;
        this.leadingKeys = grouping.leadingKeys();
        this.table = new KeyTable(grouping.keyTypes(), workspace);
        this.cache = new GroupCache(table, leadingKeys.size(), cacheCells, workspace);
        this.aggregates = new Aggregates(grouping.calls(), grouping.inputTypes(), workspace, statement);
        this.stateSchema = grouping.keysAnd(aggregates.stateTypes());
        this.resultSchema = grouping.resultSchema();
        this.scratch = Vector.array(leadingKeys.size());
        aggregates.ensureGroups(size());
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

    void add(MaterializedBatch input) {
        aggregates.add(assignGroups(input, grouping.keys()), input);
    }

    /** Adds a batch that {@link #states} wrote. */
    void merge(MaterializedBatch states) {
        aggregates.merge(assignGroups(states, leadingKeys), states, leadingKeys.size());
    }

    private int[] assignGroups(MaterializedBatch batch, List<Integer> columns) {
        if (groups.length < batch.rowCount()) {
            groups = new int[batch.rowCount()];
        }
        if (!columns.isEmpty()) {
            cache.insert(Vector.readAll(batch, columns, scratch), batch.rowCount(), groups);
            aggregates.ensureGroups(table.size());
        }
        return groups;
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
