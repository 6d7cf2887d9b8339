package dev.tufa.adapter.parquet.write;

import com.google.common.primitives.Bytes;
import dev.tufa.exec.column.Vector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Finds the least and greatest value of one page, from values as {@link StoredValues} gives them. */
final class PageBounds {
    /** More than the file keeps of a bound, so that it comes out the same. */
    private static final int KEPT_BYTES = 128;

    private static final byte[] LAST_CHARACTER =
            Character.toString(Character.MAX_CODE_POINT).getBytes(StandardCharsets.UTF_8);

    private final PrimitiveType type;
    private final Statistics<?> statistics;
    private boolean hasNan;

    PageBounds(PrimitiveType type) {
        this.type = type;
        this.statistics = Statistics.createStats(type);
    }

    /** Takes at least one value. */
    void add(Vector values) {
        switch (type.getPrimitiveTypeName()) {
            case BOOLEAN, INT32, INT64 -> addIntegers(values.words(), values.count());
            case FLOAT -> addFloating(values.words(), values.count(), true);
            case DOUBLE -> addFloating(values.words(), values.count(), false);
            case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> addStrings(values);
        }
    }

    private void addIntegers(long[] words, int count) {
        long least = words[0];
        long greatest = least;
        for (int i = 1; i < count; i++) {
            least = Math.min(least, words[i]);
            greatest = Math.max(greatest, words[i]);
        }
        addInteger(least);
        addInteger(greatest);
    }

    private void addInteger(long value) {
        switch (type.getPrimitiveTypeName()) {
            case BOOLEAN -> statistics.updateStats(value != 0);
            case INT32 -> statistics.updateStats((int) value);
            default -> statistics.updateStats(value);
        }
    }

    private void addFloating(long[] bits, int count, boolean single) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            double value = single ? Float.intBitsToFloat((int) bits[i]) : Double.longBitsToDouble(bits[i]);
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        hasNan |= Double.isNaN(least);
        // The format asks for -0.0 as a lower bound of zero, and for +0.0 as an upper one.
        for (double bound : new double[] {least == 0 ? -0.0 : least, greatest + 0.0}) {
            if (single) {
                statistics.updateStats((float) bound);
            } else {
                statistics.updateStats(bound);
            }
        }
    }

    /** Decimals are ordered as their bytes are, but for the sign bit. */
    private void addStrings(Vector values) {
        int sign = type.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation
                ? 0x80
                : 0;
        byte[] bytes = values.bytes();
        int[] starts = values.starts();
        int[] ends = values.ends();
        int least = 0;
        int greatest = 0;
        int leastHead = Integer.MAX_VALUE;
        int greatestHead = Integer.MIN_VALUE;
        for (int i = 0; i < values.count(); i++) {
            int head = starts[i] == ends[i] ? -1 : (bytes[starts[i]] & 0xFF) ^ sign;
            if (head < leastHead || (head == leastHead && compare(bytes, starts, ends, i, least) < 0)) {
                least = i;
                leastHead = head;
            }
            if (head > greatestHead || (head == greatestHead && compare(bytes, starts, ends, i, greatest) > 0)) {
                greatest = i;
                greatestHead = head;
            }
        }
        addString(bytes, starts[least], ends[least]);
        addString(bytes, starts[greatest], ends[greatest]);
    }

    /** The library holds bounds whole until the file ends, so a long string is replaced by two short ones around it. */
    private void addString(byte[] bytes, int start, int end) {
        int cut = start + KEPT_BYTES;
        while (cut < end && !startsLesserCharacter(bytes[cut] & 0xFF)) {
            cut++;
        }
        statistics.updateStats(Binary.fromReusedByteArray(bytes, start, Math.min(cut, end) - start));
        if (cut < end) {
            statistics.updateStats(
                    Binary.fromConstantByteArray(Bytes.concat(Arrays.copyOfRange(bytes, start, cut), LAST_CHARACTER)));
        }
    }

    private static boolean startsLesserCharacter(int first) {
        return first < 0x80 || (first >= 0xC0 && first < (LAST_CHARACTER[0] & 0xFF));
    }

    private static int compare(byte[] bytes, int[] starts, int[] ends, int left, int right) {
        return Arrays.compareUnsigned(bytes, starts[left], ends[left], bytes, starts[right], ends[right]);
    }

    /** Readers disagree on where NaN lies, so a page that has one gives no bounds, and neither then does its chunk. */
    Statistics<?> toStatistics(int nulls) {
        statistics.incrementNumNulls(nulls);
        return hasNan ? Statistics.getBuilderForReading(type).build() : statistics;
    }
}
