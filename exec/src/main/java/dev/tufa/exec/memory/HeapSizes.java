package dev.tufa.exec.memory;

import com.google.common.math.LongMath;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.Locale;

/** What arrays really cost on the heap. */
public final class HeapSizes {
    private static final int ARRAY_HEADER = 16;
    /** G1's default: a power of two from 1 to 32 MB that gives about 2,048 regions. */
    private static final long REGION = LongMath.ceilingPowerOfTwo(
            Math.max(1 << 20, Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 2048)));

    /**
     * An array needs free regions that lie side by side, and G1 does not move large arrays to make some. So a larger
     * one than this can exhaust a heap that is half empty.
     */
    public static final long MAX_SAFE_ARRAY_BYTES = Runtime.getRuntime().maxMemory() / 8;

    private HeapSizes() {}

    /** Fails the statement if an array of this size is not safe. */
    public static void checkArray(String consumer, long arrayBytes) {
        if (arrayBytes > MAX_SAFE_ARRAY_BYTES) {
            throw new TufaException(
                    SqlState.OUT_OF_MEMORY,
                    String.format(
                            Locale.ROOT,
                            "out of memory: %s needs %,d bytes in one piece, which is over an eighth of the Java heap;"
                                    + " raise the JVM's -Xmx",
                            consumer,
                            arrayBytes));
        }
    }

    /** Returns the bytes taken by an array of this much data. From half a region up, G1 gives it whole regions. */
    public static long ofArray(long dataBytes) {
        long bytes = dataBytes + ARRAY_HEADER;
        return bytes < REGION / 2 ? dataBytes : (bytes + REGION - 1) & -REGION;
    }
}
