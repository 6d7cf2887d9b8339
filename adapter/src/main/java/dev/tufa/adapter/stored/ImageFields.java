package dev.tufa.adapter.stored;

import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.frame.ColumnBlock;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/** The small parts that a {@link TableImage} is made of. */
final class ImageFields {
    private static final int BOUNDED = 1;
    private static final int SORTED = 2;

    private ImageFields() {}

    /** Writes a number with its sign in the lowest bit, seven bits to a byte, the low ones first. */
    static void writeNumber(long number, ByteArrayDataOutput out) {
        long rest = (number << 1) ^ (number >> 63);
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
    }

    static long readNumber(ByteArrayDataInput in) {
        long bits = 0;
        for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
            next = in.readUnsignedByte();
            bits |= (next & 0x7FL) << shift;
        }
        return (bits >>> 1) ^ -(bits & 1);
    }

    static int readCount(ByteArrayDataInput in) {
        return Math.toIntExact(readNumber(in));
    }

    /** Writes a vector as the length of its block, and the block. */
    static void writeValues(Vector values, ByteArrayDataOutput out) {
        writeBlock(ColumnBlock.write(values), out);
    }

    static Vector readValues(Type type, int count, ByteArrayDataInput in) {
        byte[] block = new byte[readCount(in)];
        in.readFully(block);
        return ColumnBlock.read(block, type, count, new Vector());
    }

    static void writeBlock(byte[] block, ByteArrayDataOutput out) {
        writeNumber(block.length, out);
        out.write(block);
    }

    /** Writes how many words there are and, if any, their block. */
    static void writeWords(long[] words, ByteArrayDataOutput out) {
        writeNumber(words.length, out);
        if (words.length > 0) {
            Vector values = new Vector();
            System.arraycopy(words, 0, values.resetWords(Type.BIGINT, words.length), 0, words.length);
            writeValues(values, out);
        }
    }

    static long[] readWords(ByteArrayDataInput in) {
        int count = readCount(in);
        return count == 0
                ? new long[0]
                : Arrays.copyOf(readValues(Type.BIGINT, count, in).words(), count);
    }

    static void writeSummary(Summary summary, ByteArrayDataOutput out) {
        out.write((summary.bounded() ? BOUNDED : 0) | (summary.sorted() ? SORTED : 0));
        writeNumber(summary.nulls(), out);
        writeNumber(summary.textBytes(), out);
        writeNumber(summary.min(), out);
        writeNumber(summary.max() - summary.min(), out);
    }

    static Summary readSummary(int rows, ByteArrayDataInput in) {
        int flags = in.readUnsignedByte();
        long nulls = readNumber(in);
        long textBytes = readNumber(in);
        long min = readNumber(in);
        long max = min + readNumber(in);
        return new Summary(rows, nulls, (flags & BOUNDED) != 0, min, max, (flags & SORTED) != 0, textBytes);
    }

    /** Writes the registers that differ: for each, the step from the one before and its rank. A step of 0 ends them. */
    static void writeSketch(DistinctSketch before, DistinctSketch after, ByteArrayDataOutput out) {
        int previous = -1;
        for (int register = after.nextDifference(before, 0);
                register >= 0;
                register = after.nextDifference(before, register + 1)) {
            writeNumber(register - previous, out);
            out.write(after.rank(register));
            previous = register;
        }
        writeNumber(0, out);
    }

    static DistinctSketch readSketch(DistinctSketch before, ByteArrayDataInput in) {
        DistinctSketch after = before;
        int register = -1;
        for (int step = readCount(in); step != 0; step = readCount(in)) {
            after = register < 0 ? before.copy() : after;
            register += step;
            after.setRank(register, in.readByte());
        }
        return after;
    }
}
