package dev.tufa.exec.expression;

/** Scratch lists of rows. */
final class Rows {
    private Rows() {}

    /** Returns an array with room for {@code count} rows: the given one, or a new one without its contents. */
    static int[] ensure(int[] rows, int count) {
        return rows.length >= count ? rows : new int[Math.max(count, 2 * rows.length)];
    }

    /** As {@link #ensure}, and fills it with every row. */
    static int[] all(int[] rows, int count) {
        int[] all = ensure(rows, count);
        for (int i = 0; i < count; i++) {
            all[i] = i;
        }
        return all;
    }
}
