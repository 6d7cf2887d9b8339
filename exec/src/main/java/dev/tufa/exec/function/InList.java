package dev.tufa.exec.function;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Hashes;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import org.jspecify.annotations.Nullable;

/** Tests its one operand against a list of constants: by a bitmap or {@link ShortTexts} if it can, else by hash. */
public final class InList implements Kernel {
    private static final int SMALL_BITMAP_BITS = 1 << 16;
    private static final int BITMAP_BITS_PER_ITEM = 64;

    private final Vector items;
    private final Kind kind;
    private final @Nullable KeyBitmap bitmap;
    private final @Nullable ShortTexts shortTexts;
    /** Open addressing; a slot holds an item's row plus one. */
    private int[] slots = {};

    private long[] itemHashes = {};
    private long[] hashes = {};

    /** Takes over a vector of at least one item, whose range is known. */
    public InList(Vector items) {
        this.items = items;
        this.kind = items.type().kind();
        this.bitmap = bitmapOf(items);
        this.shortTexts = ShortTexts.of(items);
        if (bitmap == null && shortTexts == null) {
            fillSlots();
        }
    }

    /** Returns the items that are not NULL as a bitmap, if they suit one. */
    public @Nullable KeyBitmap bitmap() {
        return bitmap;
    }

    private static @Nullable KeyBitmap bitmapOf(Vector items) {
        long budget = Math.min(1 << 30, SMALL_BITMAP_BITS + (long) BITMAP_BITS_PER_ITEM * items.count());
        if (!items.type().kind().isExactWord()
                || items.type().isWide()
                || items.highs() != null
                || LongMath.saturatedSubtract(items.max(), items.min()) > budget) {
            return null;
        }
        KeyBitmap bitmap = new KeyBitmap(items.min(), items.max());
        for (int i = 0; i < items.count(); i++) {
            if (!items.isNull(i)) {
                bitmap.add(items.words()[i]);
            }
        }
        return bitmap;
    }

    private void fillSlots() {
        slots = new int[Math.max(64, 4 * Integer.highestOneBit(items.count()))];
        itemHashes = new long[items.count()];
        Hashes.ofRows(new Vector[] {items}, items.count(), itemHashes);
        for (int item = 0; item < items.count(); item++) {
            if (!items.isNull(item)) {
                slots[find(items, item, itemHashes[item])] = item + 1;
            }
        }
    }

    /** Returns the slot that holds a value, or the empty one where it would go. */
    private int find(Vector values, int row, long hash) {
        int mask = slots.length - 1;
        int slot = (int) hash & mask;
        for (int item = slots[slot] - 1; item >= 0; item = slots[slot] - 1) {
            if (itemHashes[item] == hash && Ordering.compare(kind, items, item, values, row) == 0) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        long[] found = Logic.resetBooleans(out, count);
        if (bitmap != null) {
            testBits(bitmap, in[0].words(), count, found);
        } else if (shortTexts != null) {
            shortTexts.test(in[0], count, found);
        } else {
            testHashes(in, count, found);
        }
        out.addNulls(in[0]);
        if (items.nulls() != null) {
            boolean[] nulls = out.writableNulls();
            for (int i = 0; i < count; i++) {
                nulls[i] |= found[i] == 0;
            }
        }
    }

    private static void testBits(KeyBitmap members, long[] words, int count, long[] found) {
        for (int i = 0; i < count; i++) {
            found[i] = members.bit(words[i]);
        }
    }

    private void testHashes(Vector[] in, int count, long[] found) {
        if (hashes.length < count) {
            hashes = new long[Math.max(count, 2 * hashes.length)];
        }
        Hashes.ofRows(in, count, hashes);
        for (int i = 0; i < count; i++) {
            found[i] = Integer.signum(slots[find(in[0], i, hashes[i])]);
        }
    }
}
