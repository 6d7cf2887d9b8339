package dev.tufa.exec.column;

import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reusable view of one value that a {@link Packer} wrote: a list's elements, a map's entries or a struct's fields.
 * Not thread-safe.
 */
public final class Items {
    private final Type type;
    /** The type of every item, or null for a struct. */
    private final @Nullable Type element;

    private byte[] bytes = {};
    /** Where each item starts, and then where the last one ends. */
    private int[] bounds = new int[8];

    private int size;

    /** Makes a view for values of a nested type. */
    public Items(Type type) {
        this.type = type;
        this.element = type.kind() == Kind.STRUCT ? null : type.element();
    }

    /** Moves to a row. A NULL has no items. */
    public Items open(Vector values, int row) {
        size = 0;
        return values.isNull(row) ? this : open(values.bytes(), values.starts()[row]);
    }

    /** Moves to an item of another value. A NULL has no items. */
    public Items open(Items parent, int item) {
        size = 0;
        return parent.isNull(item) ? this : open(parent.bytes, parent.bounds[item] + 1);
    }

    /** Appends one item of a row's value, or NULL if there is none at that place. Later items are not looked at. */
    public void appendItem(Vector values, int row, long item, Vector out) {
        size = 0;
        if (item >= 0 && !values.isNull(row)) {
            open(values.bytes(), values.starts()[row], item);
        }
        if (item >= 0 && item < size) {
            appendTo((int) item, out);
        } else {
            out.appendNull();
        }
    }

    Items open(byte[] packed, int start) {
        return open(packed, start, Integer.MAX_VALUE);
    }

    private Items open(byte[] packed, int start, long lastItem) {
        bytes = packed;
        size = 0;
        int at = start;
        while (size <= lastItem && (element == null ? size < type.children().size() : packed[at] != Packer.END)) {
            if (size + 2 > bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * bounds.length);
            }
            bounds[size] = at;
            at = skipItem(type(size++), packed, at);
        }
        bounds[size] = at;
        return this;
    }

    public int size() {
        return size;
    }

    public Type type(int item) {
        return element == null ? type.child(item) : element;
    }

    public boolean isNull(int item) {
        return bytes[bounds[item]] == Packer.NULL;
    }

    /** Compares an item with one of an alike type. NULL equals NULL, and comes last. */
    public int compare(int item, Items other, int otherItem) {
        return PackedOrder.compareItems(type(item), bytes, bounds[item], other.bytes, other.bounds[otherItem]);
    }

    /** Appends an item to a vector of its type. */
    public void appendTo(int item, Vector out) {
        Kind kind = type(item).kind();
        int at = bounds[item] + 1;
        if (isNull(item)) {
            out.appendNull();
        } else if (kind.isNested()) {
            out.appendText(bytes, at, bounds[item + 1]);
        } else if (kind.isBytes()) {
            appendText(bytes, at, bounds[item + 1] - 2, out);
        } else if (kind == Kind.DECIMAL) {
            out.appendWide(signedWord(at), (long) Packer.WORDS.get(bytes, at + Long.BYTES));
        } else if (kind == Kind.INTERVAL) {
            out.appendWide((long) Packer.WORDS.get(bytes, at + Long.BYTES), signedWord(at));
        } else if (kind.isFloating()) {
            out.appendWord(bytes[at + Long.BYTES] == 0 ? Doubles.fromSortable(signedWord(at)) : Doubles.NEGATIVE_ZERO);
        } else {
            out.appendWord(signedWord(at));
        }
    }

    /** Returns all the items as boxed physical cells. */
    List<@Nullable Object> cells() {
        Vector one = new Vector();
        return Cells.listOf(size, item -> {
            one.clear(type(item));
            appendTo(item, one);
            return one.at(0);
        });
    }

    byte[] bytes() {
        return bytes;
    }

    int start(int item) {
        return bounds[item];
    }

    private long signedWord(int at) {
        return (long) Packer.WORDS.get(bytes, at) ^ Long.MIN_VALUE;
    }

    /** Appends packed text without its escapes. */
    static void appendText(byte[] bytes, int start, int end, Vector out) {
        if (Packer.zeroOrEnd(bytes, start, end) == end) {
            out.appendText(bytes, start, end);
            return;
        }
        byte[] unescaped = new byte[end - start];
        int length = 0;
        for (int at = start; at < end; at += bytes[at] == 0 ? 2 : 1) {
            unescaped[length++] = bytes[at];
        }
        out.appendText(unescaped, 0, length);
    }

    /** Returns where the item that begins at {@code start} ends. */
    static int skipItem(Type item, byte[] bytes, int start) {
        Kind kind = item.kind();
        int at = start + 1;
        if (bytes[start] == Packer.NULL) {
            return at;
        } else if (!kind.isBytes()) {
            return at + (kind == Kind.DECIMAL ? 2 : 1) * Long.BYTES + PackedOrder.detailBytes(kind);
        } else if (kind == Kind.STRUCT) {
            return skipChildren(item, bytes, at);
        } else if (kind.isNested()) {
            while (bytes[at] != Packer.END) {
                at = skipChildren(item, bytes, kind == Kind.MAP ? at + 1 : at);
            }
            return at + 1;
        }
        do {
            at = Packer.zeroOrEnd(bytes, at, bytes.length) + 2;
        } while (bytes[at - 1] != 0);
        return at;
    }

    private static int skipChildren(Type parent, byte[] bytes, int start) {
        int at = start;
        for (int child = 0; child < parent.children().size(); child++) {
            at = skipItem(parent.child(child), bytes, at);
        }
        return at;
    }
}
