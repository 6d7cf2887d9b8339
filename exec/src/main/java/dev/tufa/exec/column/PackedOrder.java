package dev.tufa.exec.column;

import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/**
 * SQL's order and equality for values that a {@link Packer} wrote. Their bytes decide, except for the <em>detail</em>
 * after a floating or interval word, which tells apart equal values such as 0 and -0, or 1 day and 24 hours.
 */
public final class PackedOrder {
    private PackedOrder() {}

    /** Whether the type is nested, and equal values of it may have different bytes. */
    public static boolean hasDetails(Type type) {
        for (int i = 0; i < type.children().size(); i++) {
            if (hasVariants(type.child(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether two equal values of a type may still differ. */
    public static boolean hasVariants(Type type) {
        return detailBytes(type.kind()) > 0 || hasDetails(type);
    }

    static int detailBytes(Kind kind) {
        return kind == Kind.INTERVAL ? Long.BYTES : kind.isFloating() ? 1 : 0;
    }

    /** Compares two values of a type that {@link Kind#isBytes}. Either may be the empty span of a NULL. */
    public static int compare(
            Type type, byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
        if (!hasDetails(type) || leftStart == leftEnd || rightStart == rightEnd) {
            return Arrays.compareUnsigned(left, leftStart, leftEnd, right, rightStart, rightEnd);
        }
        int shift = rightStart - leftStart;
        return order(matchValue(type, left, leftStart, right, shift), left, right, shift);
    }

    static int compareItems(Type type, byte[] left, int leftStart, byte[] right, int rightStart) {
        int shift = rightStart - leftStart;
        return order(matchItem(type, left, leftStart, right, shift), left, right, shift);
    }

    private static int order(int match, byte[] left, byte[] right, int shift) {
        return match >= 0 ? 0 : Byte.compareUnsigned(left[~match], right[~match + shift]);
    }

    /**
     * Returns where the left item ends, if the right one, {@code shift} bytes further on, equals it. Otherwise returns
     * the complement of the place where they first differ.
     */
    private static int matchItem(Type type, byte[] left, int at, byte[] right, int shift) {
        if (left[at] != right[at + shift]) {
            return ~at;
        } else if (left[at] == Packer.NULL) {
            return at + 1;
        } else if (type.kind().isNested()) {
            return matchValue(type, left, at + 1, right, shift);
        }
        int end = Items.skipItem(type, left, at);
        int compared = end - detailBytes(type.kind());
        int mismatch = Arrays.mismatch(left, at, compared, right, at + shift, Math.min(right.length, compared + shift));
        return mismatch < 0 ? end : ~(at + mismatch);
    }

    private static int matchValue(Type type, byte[] left, int start, byte[] right, int shift) {
        if (type.kind() == Kind.STRUCT) {
            return matchChildren(type, left, start, right, shift);
        }
        int at = start;
        while (at >= 0 && left[at] != Packer.END && right[at + shift] != Packer.END) {
            at = matchChildren(type, left, type.kind() == Kind.MAP ? at + 1 : at, right, shift);
        }
        return at < 0 ? at : left[at] == right[at + shift] ? at + 1 : ~at;
    }

    private static int matchChildren(Type parent, byte[] left, int start, byte[] right, int shift) {
        int at = start;
        for (int child = 0; at >= 0 && child < parent.children().size(); child++) {
            at = matchItem(parent.child(child), left, at, right, shift);
        }
        return at;
    }

    /** Returns values whose bytes alone compare as these do: the same vector, or a copy with its details zeroed. */
    public static Vector withoutDetails(Vector values) {
        if (!hasDetails(values.type())) {
            return values;
        }
        Vector copy = new Vector(values.type());
        for (int row = 0; row < values.count(); row++) {
            if (values.isNull(row)) {
                copy.appendNull();
            } else {
                copy.appendText(values.bytes(), values.starts()[row], values.ends()[row]);
                erase(values.type(), copy.bytes(), copy.starts()[row]);
            }
        }
        return copy;
    }

    /** Zeroes the details of a nested value, and returns where it ends. */
    private static int erase(Type type, byte[] bytes, int start) {
        if (type.kind() == Kind.STRUCT) {
            return eraseChildren(type, bytes, start);
        }
        int at = start;
        while (bytes[at] != Packer.END) {
            at = eraseChildren(type, bytes, type.kind() == Kind.MAP ? at + 1 : at);
        }
        return at + 1;
    }

    private static int eraseChildren(Type parent, byte[] bytes, int start) {
        int at = start;
        for (int i = 0; i < parent.children().size(); i++) {
            Type child = parent.child(i);
            if (bytes[at] == Packer.NULL) {
                at++;
            } else if (child.kind().isNested()) {
                at = erase(child, bytes, at + 1);
            } else {
                at = Items.skipItem(child, bytes, at);
                Arrays.fill(bytes, at - detailBytes(child.kind()), at, (byte) 0);
            }
        }
        return at;
    }
}
