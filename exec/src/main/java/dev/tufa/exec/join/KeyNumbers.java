package dev.tufa.exec.join;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.KeyTable;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Tasks;
import dev.tufa.exec.plan.JoinKey;
import java.util.Arrays;
import java.util.List;

/**
 * Gives each distinct key of a join's right input a small number, by which {@link NumberIndex} finds its rows. Immutable
 * once made.
 */
interface KeyNumbers {
    int ABSENT = KeyTable.ABSENT;

    /** Returns a bound on the numbers. */
    int size();

    /** Writes each row's number, or {@link #ABSENT}, to {@code numbers}. {@code scratch} is the caller's. */
    void find(Vector[] keys, int count, long[] scratch, int[] numbers);

    long memorySize();

    /** The one number of a join without keys. */
    record None() implements KeyNumbers {
        @Override
        public int size() {
            return 1;
        }

        @Override
        public void find(Vector[] keys, int count, long[] scratch, int[] numbers) {
            Arrays.fill(numbers, 0, count, 0);
        }

        @Override
        public long memorySize() {
            return 0;
        }
    }

    /** Numbers in order of arrival, given on one thread: the last resort, for keys that defeat {@link HashIndex}. */
    record Listed(KeyTable table, List<JoinKey> joinKeys) implements KeyNumbers {
        static Listed of(KeyColumns keys, List<JoinKey> joinKeys, Workspace workspace) {
            KeyTable table = new KeyTable(Lists.transform(keys.columns(), Vector::type), workspace);
            int[] numbers = new int[DealtRows.chunkRows(keys.context())];
            keys.forEachChunk(
                    Tasks.inTurn(keys.context()), (values, first) -> table.insert(values, values[0].count(), numbers));
            table.freeze();
            return new Listed(table, joinKeys);
        }

        @Override
        public int size() {
            return table.size();
        }

        @Override
        public void find(Vector[] keys, int count, long[] scratch, int[] numbers) {
            table.find(keys, count, scratch, numbers);
            Keys.dropNulls(keys, joinKeys, numbers);
        }

        @Override
        public long memorySize() {
            return table.memorySize();
        }
    }
}
