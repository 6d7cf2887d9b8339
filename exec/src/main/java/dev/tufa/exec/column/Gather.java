package dev.tufa.exec.column;

/** Copies the selected positions of an array to the start of another. */
public final class Gather {
    private Gather() {}

    public static void longs(long[] source, SelectionVector rows, long[] out) {
        int[] positions = rows.positions();
        int count = rows.count();
        if (positions == null) {
            System.arraycopy(source, rows.offset(), out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = source[positions[i]];
        }
    }

    public static void ints(int[] source, SelectionVector rows, int[] out) {
        int[] positions = rows.positions();
        int count = rows.count();
        if (positions == null) {
            System.arraycopy(source, rows.offset(), out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = source[positions[i]];
        }
    }

    public static void flags(boolean[] source, SelectionVector rows, boolean[] out) {
        int[] positions = rows.positions();
        int count = rows.count();
        if (positions == null) {
            System.arraycopy(source, rows.offset(), out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = source[positions[i]];
        }
    }
}
