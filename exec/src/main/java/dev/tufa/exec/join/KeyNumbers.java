package dev.tufa.exec.join;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.KeyTable;
import java.util.Arrays;

/**
 * Gives each distinct key of a join's right input a small number, by which {@link JoinTable} finds its rows. Immutable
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

    /** Numbers from a hash table, for keys of any type and range. */
    record Hashed(KeyTable table) implements KeyNumbers {
        @Override
        public int size() {
            return table.size();
        }

        @Override
        public void find(Vector[] keys, int count, long[] scratch, int[] numbers) {
            table.find(keys, count, scratch, numbers);
        }

        @Override
        public long memorySize() {
            return table.memorySize();
        }
    }
}
