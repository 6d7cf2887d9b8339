package dev.tufa.exec.accumulator;

import dev.tufa.exec.column.PackedOrder;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;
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
    /** The first eight bytes of each, ordered so that a greater one is preferred. They reject most rows alone. */
    private long[] heads = {};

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
        int old = texts.length;
        texts = Arrays.copyOf(texts, capacity);
        heads = workspace.grow(heads, capacity);
        Arrays.fill(heads, Math.min(old, capacity), capacity, Long.MIN_VALUE);
    }

    @Override
    public void add(int[] groups, int groupCount, Vector values) {
        byte[] bytes = values.bytes();
        int[] starts = values.starts();
        int[] ends = values.ends();
        boolean byHeads = preference != 0 && !PackedOrder.hasDetails(type);
        long flip = preference < 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
        for (int i = 0; i < values.count(); i++) {
            int group = groups[i];
            long head = byHeads ? Utf8.head(bytes, starts[i], ends[i]) ^ flip : 0;
            if (head >= heads[group] && !values.isNull(i)) {
                offer(group, head, bytes, starts[i], ends[i]);
            }
        }
    }

    private void offer(int group, long head, byte[] bytes, int start, int end) {
        byte[] kept = texts[group];
        if (kept == null || isPreferred(bytes, start, end, kept)) {
            texts[group] = Arrays.copyOfRange(bytes, start, end);
            heads[group] = head;
            textBytes += end - start + (kept == null ? ARRAY_OVERHEAD : -kept.length);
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
        Arrays.fill(heads, 0, groupCount, Long.MIN_VALUE);
        textBytes = 0;
    }

    @Override
    public long memorySize() {
        return 8L * (texts.length + heads.length) + textBytes;
    }
}
