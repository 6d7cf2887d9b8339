package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.List;

/** One running value for each group. A group starts out empty. */
interface Accumulator {
    List<Type> stateTypes();

    /** Makes room for this many groups, keeping those that there are. */
    void resize(int capacity, Workspace workspace);

    /** Adds each row of {@code values} to its group. All of {@code groups} are below {@code groupCount}. */
    void add(int[] groups, int groupCount, Vector values);

    /** As the other {@code add}, for a call of several arguments. */
    default void add(int[] groups, int groupCount, Vector[] arguments) {
        throw new AssertionError("an accumulator of one argument");
    }

    /** Adds each row of partial states, whose columns begin at {@code states[first]}, to its group. */
    void merge(int[] groups, int groupCount, Vector[] states, int first);

    /** Writes the states of {@code count} groups to the vectors from {@code out[first]} on. */
    void write(int from, int count, Vector[] out, int first);

    /** Empties the first {@code groupCount} groups, which are all that have been used. */
    void clear(int groupCount);

    long memorySize();
}
