package dev.tufa.exec.column;

import com.google.common.base.Utf8;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the buffers of {@link Column#encode} back, trusting nothing in them and leaving their positions alone. */
final class CanonicalReader {
    private final Type root;
    private final List<ByteBuffer> buffers;
    private int used;

    private CanonicalReader(Type root, List<ByteBuffer> buffers) {
        this.root = root;
        this.buffers = buffers;
    }

    static Vector decode(Type type, List<ByteBuffer> buffers, int count, int nullCount) {
        CanonicalReader reader = new CanonicalReader(type, buffers);
        reader.check(count >= 0, "the count is negative");
        Vector values = reader.read(type, count);
        reader.check(reader.used == buffers.size(), "more buffers follow the last");
        int found = values.nullCount();
        reader.check(found == nullCount, "the validity has " + found + " NULLs, not " + nullCount);
        if (found > 0) {
            Cells.checkNullAllowed(type);
        }
        if (type.kind().isNested() || type.precision() > 0 || type.kind() == Kind.TIME) {
            for (int row = 0; row < count; row++) {
                CellChecks.fit(type, values.at(row));
            }
        }
        return values;
    }

    private Vector read(Type type, int count) {
        boolean[] nulls = readNulls(count);
        Kind kind = type.kind();
        if (kind.isNested()) {
            return readNested(type, count, nulls);
        }
        Vector values = new Vector();
        if (kind.isBytes()) {
            readText(type, count, nulls, values);
        } else if (kind == Kind.BOOLEAN) {
            BitSet bits = bits(next(), count);
            Arrays.setAll(values.resetWords(type, count), row -> bits.get(row) ? 1 : 0);
        } else if (kind == Kind.INTERVAL) {
            readIntervals(type, count, nulls, values);
        } else {
            readFixed(type, count, nulls, values);
        }
        if (nulls != null) {
            System.arraycopy(nulls, 0, values.writableNulls(), 0, count);
        }
        return values;
    }

    private boolean @Nullable [] readNulls(int count) {
        ByteBuffer buffer = next();
        if (!buffer.hasRemaining()) {
            return null;
        }
        BitSet present = bits(buffer, count);
        boolean[] nulls = new boolean[count];
        for (int row = 0; row < count; row++) {
            nulls[row] = !present.get(row);
        }
        return nulls;
    }

    private Vector readNested(Type type, int count, boolean @Nullable [] nulls) {
        int[] offsets = type.kind() == Kind.STRUCT ? null : readOffsets(count);
        int childCount = offsets == null ? count : offsets[count];
        if (type.kind() == Kind.MAP) {
            ByteBuffer entries = next();
            check(!entries.hasRemaining() || bits(entries, childCount).cardinality() == childCount, "an entry is NULL");
        }
        Column[] children = new Column[type.children().size()];
        for (int i = 0; i < children.length; i++) {
            children[i] = read(type.child(i), childCount);
        }
        return Nesting.join(type, count, nulls, offsets, children);
    }

    private void readText(Type type, int count, boolean @Nullable [] nulls, Vector values) {
        int[] offsets = readOffsets(count);
        ByteBuffer buffer = sized(next(), offsets[count]);
        byte[] bytes = values.resetText(type, count, offsets[count]);
        buffer.get(bytes, 0, offsets[count]);
        System.arraycopy(offsets, 0, values.starts(), 0, count);
        System.arraycopy(offsets, 1, values.ends(), 0, count);
        for (int row = 0; row < count; row++) {
            int length = offsets[row + 1] - offsets[row];
            check(
                    type.kind() != Kind.VARCHAR || Utf8.isWellFormed(bytes, offsets[row], length),
                    "a string is not UTF-8");
            boolean isId = type.kind() == Kind.UUID && (nulls == null || !nulls[row]);
            check(!isId || length == ByteCells.UUID_BYTES, "a UUID is not 16 bytes long");
        }
    }

    private void readFixed(Type type, int count, boolean @Nullable [] nulls, Vector values) {
        int width = Canonical.width(type.kind());
        ByteBuffer in = sized(next(), (long) width * count);
        values.clear(type);
        for (int row = 0; row < count; row++) {
            long word = switch (width) {
                case 1 -> in.get();
                case 2 -> in.getShort();
                case 4 -> type.kind() == Kind.REAL ? Double.doubleToRawLongBits(in.getFloat()) : in.getInt();
                default -> in.getLong();
            };
            long high = width == 16 ? in.getLong() : word >> 63;
            values.appendWide(nulls != null && nulls[row] ? word >> 63 : high, word);
        }
        check(type.isWide() || values.highs() == null, "a value has too many digits");
    }

    private void readIntervals(Type type, int count, boolean @Nullable [] nulls, Vector values) {
        ByteBuffer in = sized(next(), (long) Canonical.width(Kind.INTERVAL) * count);
        values.clear(type);
        for (int row = 0; row < count; row++) {
            Interval span = new Interval(in.getInt(), in.getInt(), in.getLong() / 1000);
            values.appendPhysical(nulls != null && nulls[row] ? null : CellChecks.fit(type, span));
        }
    }

    private int[] readOffsets(int count) {
        ByteBuffer buffer = sized(next(), 4 * (count + 1L));
        int[] offsets = new int[count + 1];
        buffer.asIntBuffer().get(offsets);
        check(offsets[0] == 0, "the offsets do not start at 0");
        for (int row = 0; row < count; row++) {
            check(offsets[row] <= offsets[row + 1], "the offsets fall");
        }
        return offsets;
    }

    private BitSet bits(ByteBuffer buffer, int count) {
        BitSet bits = BitSet.valueOf(sized(buffer, (count + 7L) / 8));
        check(bits.length() <= count, "a spare bit is set");
        return bits;
    }

    private ByteBuffer next() {
        check(used < buffers.size(), "a buffer is missing");
        return buffers.get(used++).slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    private ByteBuffer sized(ByteBuffer buffer, long expected) {
        check(buffer.remaining() == expected, "its length is " + buffer.remaining() + ", not " + expected);
        return buffer;
    }

    private void check(boolean condition, String problem) {
        if (!condition) {
            throw new TufaException(
                    SqlState.DATA_CORRUPTED,
                    "cannot decode " + root + ", buffer " + used + " of " + buffers.size() + ": " + problem
                            + "; pass the buffers as Column.encode() gives them");
        }
    }
}
