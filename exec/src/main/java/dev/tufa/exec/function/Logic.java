package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/** Three-valued logic over words that are 0 or 1. */
public final class Logic {
    private Logic() {}

    /** Makes {@code out} so many booleans without NULLs, and returns the array to write them to. */
    public static long[] resetBooleans(Vector out, int count) {
        long[] words = out.resetWords(Type.BOOLEAN, count);
        out.setRange(0, 1);
        return words;
    }

    /** Writes the rows that are true to {@code rows}, and returns how many there are. */
    public static int trueRows(Vector truths, int[] rows) {
        long[] words = truths.words();
        boolean[] nulls = truths.nulls();
        int count = truths.count();
        int found = 0;
        if (nulls == null) {
            for (int i = 0; i < count; i++) {
                rows[found] = i;
                found += (int) words[i];
            }
        } else {
            for (int i = 0; i < count; i++) {
                rows[found] = i;
                found += (int) words[i] & (nulls[i] ? 0 : 1);
            }
        }
        return found;
    }

    /** Computes AND if the value that decides a row is 0, and OR if it is 1. */
    static void combine(Vector[] in, int count, long deciding, Vector out) {
        long[] decided = resetBooleans(out, count);
        Arrays.fill(decided, 0, count, 0);
        for (Vector operand : in) {
            markEqual(operand, deciding, count, decided);
            out.addNulls(operand);
        }
        boolean[] nulls = out.nulls();
        for (int i = 0; nulls != null && i < count; i++) {
            nulls[i] &= decided[i] == 0;
        }
        flip(decided, deciding ^ 1, count, decided);
    }

    private static void markEqual(Vector operand, long value, int count, long[] marks) {
        long[] words = operand.words();
        boolean[] nulls = operand.nulls();
        long other = value ^ 1;
        if (nulls == null) {
            for (int i = 0; i < count; i++) {
                marks[i] |= words[i] ^ other;
            }
        } else {
            for (int i = 0; i < count; i++) {
                marks[i] |= (words[i] ^ other) & (nulls[i] ? 0 : 1);
            }
        }
    }

    static void not(Vector[] in, int count, Vector out) {
        flip(in[0].words(), 1, count, resetBooleans(out, count));
        out.addNulls(in[0]);
    }

    private static void flip(long[] words, long by, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (words[i] ^ by) & 1;
        }
    }

    static void isTrue(Vector[] in, int count, Vector out) {
        long[] words = resetBooleans(out, count);
        Arrays.fill(words, 0, count, 0);
        markEqual(in[0], 1, count, words);
    }

    static void testNull(Vector values, int count, long ifNull, Vector out) {
        long[] words = resetBooleans(out, count);
        boolean[] nulls = values.nulls();
        if (nulls == null) {
            Arrays.fill(words, 0, count, ifNull ^ 1);
            return;
        }
        for (int i = 0; i < count; i++) {
            words[i] = ifNull ^ (nulls[i] ? 0 : 1);
        }
    }
}
