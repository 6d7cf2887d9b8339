package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one string of each group: its least, its greatest or its first. */
final class TextPick implements Accumulator {
    private static final int ARRAY_OVERHEAD = 20;

    private final Type type;
    /** A value replaces the kept one if their comparison has this sign; 0 means never. */
    private final int preference;

    private byte[] @Nullable [] texts = {};
    private long textBytes;

    TextPick(Type type, int preference) {
        this.type = type;
        this.preference = preference;
    }

    @Override
    public List<Type> stateTypes() {
        return List.of(type);
    }

    @Override
    public void resize(int capacity, Workspace workspace) {
        texts = Arrays.copyOf(texts, capacity);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        byte[] bytes = values.bytes();
        int[] starts = values.starts();
        int[] ends = values.ends();
        for (int i = 0; i < values.count(); i++) {
            byte[] kept = texts[groups[i]];
            if (!values.isNull(i) && (kept == null || isPreferred(bytes, starts[i], ends[i], kept))) {
                texts[groups[i]] = Arrays.copyOfRange(bytes, starts[i], ends[i]);
                textBytes += ends[i] - starts[i] + (kept == null ? ARRAY_OVERHEAD : -kept.length);
            }
        }
    }

    private boolean isPreferred(byte[] bytes, int start, int end, byte[] kept) {
        return preference != 0
                && Integer.signum(PackedOrder.compare(type, bytes, start, end, kept, 0, kept.length)) == preference;
    }

    @Override
    public void merge(int[] groups, int groupCount, Vector[] states, int first) {
        add(groups, groupCount, states[first]);
    }

    @Override
    public void write(int from, int count, Vector[] out, int first) {
        Vector picked = out[first];
        picked.clear(type);
        for (int group = from; group < from + count; group++) {
            byte[] text = texts[group];
            if (text == null) {
                picked.appendNull();
            } else {
                picked.appendText(text, 0, text.length);
            }
        }
    }

    @Override
    public void clear(int groupCount) {
        Arrays.fill(texts, 0, groupCount, null);
        textBytes = 0;
    }

    @Override
    public long memorySize() {
        return 8L * texts.length + textBytes;
    }
}
