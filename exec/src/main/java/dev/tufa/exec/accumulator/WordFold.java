package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;

/** Folds each group's words into one: by AND, OR or XOR, or by multiplying them as doubles. */
final class WordFold implements Accumulator {
    private final AggregateFunction function;
    private final Type type;
    /** Each result is kept XORed with this, so that an empty group is 0 for every function. */
    private final long identity;

    private long[] words = {};
    private boolean[] seen = {};

    WordFold(AggregateFunction function, Type type) {
        this.function = function;
        this.type = type.withNullable(true);
        this.identity = switch (function) {
            case BIT_AND -> -1;
            case PRODUCT -> Double.doubleToRawLongBits(1);
            default -> 0;
        };
    }

    @Override
    public List<Type> stateTypes() {
        return List.of(type);
    }

    @Override
    public void resize(int capacity, Workspace workspace) {
        words = workspace.grow(words, capacity);
        seen = workspace.grow(seen, capacity);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        long[] input = values.words();
        for (int i = 0; i < values.count(); i++) {
            if (!values.isNull(i)) {
                words[groups[i]] = fold(words[groups[i]], input[i]);
                seen[groups[i]] = true;
            }
        }
    }

    private long fold(long kept, long word) {
        if (function == AggregateFunction.PRODUCT) {
            double product = Double.longBitsToDouble(kept ^ identity) * Double.longBitsToDouble(word);
            return Double.doubleToRawLongBits(product) ^ identity;
        }
        // With all bits inverted, AND is OR.
        return function == AggregateFunction.BIT_XOR ? kept ^ word : kept | (word ^ identity);
    }

    @Override
    public void merge(int[] groups, int groupCount, Vector[] states, int first) {
        add(groups, groupCount, states[first]);
    }

    @Override
    public void write(int from, int count, Vector[] out, int first) {
        long[] results = out[first].resetWords(type, count);
        for (int i = 0; i < count; i++) {
            results[i] = words[from + i] ^ identity;
            if (!seen[from + i]) {
                out[first].writableNulls()[i] = true;
            }
        }
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(words, 0, groupCount, 0);
        Arrays.fill(seen, 0, groupCount, false);
    }

    @Override
    public long memorySize() {
        return 9L * words.length;
    }
}
