package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.registry.UserFunction;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;

/** Runs an application's aggregate among the built-in ones. */
record UserAccumulator(UserFunction.GroupStates own) implements Accumulator {
    @Override
    public List<Type> stateTypes() {
        return own.stateTypes();
    }

    @Override
    public void resize(int capacity, Workspace workspace) {
        own.resize(capacity);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        own.add(groups, new Vector[] {values});
    }

    @Override
    public void add(int[] groups, int groupCount, Vector[] arguments) {
        own.add(groups, arguments);
    }

    @Override
    public void merge(int[] groups, int groupCount, Vector[] states, int first) {
        own.merge(groups, ownColumns(states, first));
    }

    @Override
    public void write(int from, int count, Vector[] out, int first) {
        own.write(from, count, ownColumns(out, first));
    }

    void finish(Vector[] states, int first, Vector out) {
        own.finish(ownColumns(states, first), out);
    }

    private Vector[] ownColumns(Vector[] states, int first) {
        return Arrays.copyOfRange(states, first, first + own.stateTypes().size());
    }

    @Override
    public void clear(int groupCount) {
        own.clear(groupCount);
    }

    @Override
    public long memorySize() {
        return own.memorySize();
    }
}
