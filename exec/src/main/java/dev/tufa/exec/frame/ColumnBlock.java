package dev.tufa.exec.frame;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/**
 * One column's block by itself, as stored tables keep it. It is written once and read often, so unlike a frame's blocks
 * it packs words into bits and compresses text. Whoever stores it keeps its type, its length and its checksum.
 */
public final class ColumnBlock {
    /** A stored column of lists may hold far more elements than a frame's. */
    private static final int MAX_VALUES = Integer.MAX_VALUE - 16;

    private ColumnBlock() {}

    /** Returns the block of a vector's values. */
    public static byte[] write(Vector values) {
        ColumnWriter writer = new ColumnWriter(0, 2L * values.count() + 64, MAX_VALUES, true);
        writer.write(values.type(), values);
        return Arrays.copyOf(writer.bytes(), writer.size());
    }

    /** Returns a block's values, whose text may be borrowed from it. */
    public static Vector read(byte[] block, Type type, int count, Vector scratch) {
        return new ColumnReader(block, 0, block.length, 0, MAX_VALUES).readWhole(type, count, scratch);
    }
}
