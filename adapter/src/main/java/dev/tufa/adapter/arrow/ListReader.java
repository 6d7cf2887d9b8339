package dev.tufa.adapter.arrow;

import com.google.common.math.LongMath;
import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.MapKeys;
import org.jspecify.annotations.Nullable;

/** Reads maps, and lists of every layout: each row is a range of the child array. */
final class ListReader extends ArrayReader {
    private final @Nullable Window offsets;
    private final @Nullable Window sizes;
    private final ArrayReader items;
    private final Packer packer = new Packer();
    private long[] starts = {};
    private long[] lengths = {};

    /** A fixed list has no offsets, and only a list view has sizes. */
    ListReader(Header header, @Nullable Window offsets, @Nullable Window sizes, ArrayReader items) {
        super(header);
        this.offsets = offsets;
        this.sizes = sizes;
        this.items = items;
    }

    @Override
    void fill(long from, int count, boolean @Nullable [] nulls) {
        readRanges(from, count);
        for (int i = 0; i < count; i++) {
            lengths[i] = nulls != null && nulls[i] ? 0 : lengths[i];
            Damage.check(
                    lengths[i] == 0 || (lengths[i] > 0 && starts[i] >= 0 && lengths[i] <= items.length - starts[i]),
                    "a list lies beyond the end of its items");
            allowance.take(LongMath.saturatedMultiply(lengths[i], Allowance.ITEM_BYTES));
        }
        out.clear(type);
        packer.clear();
        while (out.count() < count) {
            packAdjoining(count);
        }
    }

    private void readRanges(long from, int count) {
        starts = atLeast(starts, count + 1);
        lengths = atLeast(lengths, count);
        if (offsets != null && sizes != null) {
            offsets.readIntegers(from, count, field.width(), starts);
            sizes.readIntegers(from, count, field.width(), lengths);
            return;
        }
        BytesReader.readBounds(offsets, field.width(), from, count, starts);
        for (int i = 0; i < count; i++) {
            lengths[i] = starts[i + 1] - starts[i];
        }
    }

    /** Appends the next rows, for as long as their items lie end to end and so can be read at once. */
    private void packAdjoining(int count) {
        int first = out.count();
        if (lengths[first] == 0) {
            packer.finish(out);
            return;
        }
        int last = first;
        long end = starts[first];
        while (last < count && (lengths[last] == 0 || starts[last] == end)) {
            end += lengths[last++];
        }
        Vector values = items.read(starts[first], (int) (end - starts[first]), null);
        boolean isMap = type.kind() == Kind.MAP;
        Damage.check(!isMap || values.nulls() == null, "an entry of a map is NULL");
        int item = 0;
        for (int row = first; row < last; row++) {
            for (int i = 0; i < lengths[row]; i++) {
                packer.add(values, item++);
            }
            packer.finish(out);
            if (isMap) {
                MapKeys.check(out, row);
            }
        }
    }
}
