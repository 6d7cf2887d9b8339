package dev.tufa.exec.memory;

import com.google.common.math.LongMath;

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

    /** Returns the bytes taken by an array of this much data. From half a region up, G1 gives it whole regions. */
    public static long ofArray(long dataBytes) {
        long bytes = dataBytes + ARRAY_HEADER;
        return bytes < REGION / 2 ? dataBytes : (bytes + REGION - 1) & -REGION;
    }
}
