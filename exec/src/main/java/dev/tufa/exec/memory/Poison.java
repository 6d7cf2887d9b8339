package dev.tufa.exec.memory;

import java.util.Arrays;

/** Spoils arrays whose contents nobody may rely on, so that a test shows who does. */
public final class Poison {
    /** A system property, since workspaces are also made where no query's settings are at hand. */
    static final boolean ENABLED = Boolean.getBoolean("tufa.poisonArrays");

    private static final long PATTERN = 0x5A5A5A5A5A5A5A5AL;

    private Poison() {}

    public static void fill(Object array) {
        if (array instanceof long[] longs) {
            Arrays.fill(longs, PATTERN);
        } else if (array instanceof int[] ints) {
            Arrays.fill(ints, (int) PATTERN);
        } else if (array instanceof short[] shorts) {
            Arrays.fill(shorts, (short) PATTERN);
        } else if (array instanceof byte[] bytes) {
            Arrays.fill(bytes, (byte) PATTERN);
        } else if (array instanceof double[] doubles) {
            Arrays.fill(doubles, Double.longBitsToDouble(PATTERN));
        } else {
            Arrays.fill((boolean[]) array, true);
        }
    }
}
