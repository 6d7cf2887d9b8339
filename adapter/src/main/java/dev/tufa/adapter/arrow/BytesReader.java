package dev.tufa.adapter.arrow;

import com.google.common.math.LongMath;
import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Utf8;
import org.jspecify.annotations.Nullable;

/** Reads text and binary values that lie end to end, between offsets or at a fixed width. */
final class BytesReader extends ArrayReader {
    private final @Nullable Window offsets;
    private final Window data;
    private long[] bounds = {};

    BytesReader(Header header, @Nullable Window offsets, Window data) {
        super(header);
        this.offsets = offsets;
        this.data = data;
    }

    @Override
    void fill(long from, int count, boolean @Nullable [] nulls) {
        bounds = atLeast(bounds, count + 1);
        readBounds(offsets, field.width(), from, count, bounds);
        long first = bounds[0];
        long size = bounds[count] - first;
        data.check(first, size);
        allowance.take(size);
        int at = data.show(first, size);
        out.resetSpans(type, count, data.bytes());
        int[] starts = out.starts();
        int[] ends = out.ends();
        for (int i = 0; i < count; i++) {
            starts[i] = at + (int) (bounds[i] - first);
            ends[i] = nulls != null && nulls[i] ? starts[i] : at + (int) (bounds[i + 1] - first);
        }
        checkText(out, at, at + (int) size);
    }

    /** Reads the {@code count + 1} bounds of consecutive values, which without offsets all have one width. */
    static void readBounds(@Nullable Window offsets, int width, long from, int count, long[] bounds) {
        if (offsets == null) {
            for (int i = 0; i <= count; i++) {
                bounds[i] = LongMath.saturatedMultiply(from + i, width);
            }
            Damage.check(bounds[count] < Long.MAX_VALUE, "an array is impossibly long");
            return;
        }
        offsets.readIntegers(from, count + 1, width, bounds);
        long signs = bounds[0];
        for (int i = 0; i < count; i++) {
            signs |= bounds[i + 1] | (bounds[i + 1] - bounds[i]);
        }
        Damage.check(signs >= 0, "the offsets are negative or fall");
    }

    /** Throws if values that are text, and lie in order between two places in their array, are not UTF-8. */
    static void checkText(Vector values, int start, int end) {
        if (values.type().kind() != Kind.VARCHAR) {
            return;
        }
        byte[] bytes = values.bytes();
        int[] starts = values.starts();
        int[] ends = values.ends();
        boolean valid = Utf8.isValid(bytes, start, end);
        for (int i = 0; i < values.count(); i++) {
            // A part of valid text is valid unless it is cut within a character. Under a NULL there may be anything.
            boolean isWhole = valid && startsCharacter(bytes, starts[i], end) && startsCharacter(bytes, ends[i], end);
            if (!isWhole && !Utf8.isValid(bytes, starts[i], ends[i])) {
                throw new TufaException(SqlState.INVALID_ENCODING, "a string is not valid UTF-8");
            }
        }
    }

    private static boolean startsCharacter(byte[] bytes, int at, int end) {
        return at == end || (bytes[at] & 0xC0) != 0x80;
    }
}
