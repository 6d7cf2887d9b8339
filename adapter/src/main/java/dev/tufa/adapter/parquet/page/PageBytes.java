package dev.tufa.adapter.parquet.page;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.error.TufaException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The uncompressed bytes of a page, seen through a buffer that slides along them. A decoder calls {@link #require}, reads
 * {@link #bytes} from {@link #position}, and moves that on. The next {@code require} may move or replace the bytes.
 */
abstract class PageBytes {
    /** The buffer goes on at least this far beyond {@link #limit}, so that loops may read and write whole words. */
    static final int PADDING = 192;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int STEP_BYTES = 48 << 10;
    private static final int NO_MARK = Integer.MAX_VALUE;

    final Buffers buffers;
    byte[] bytes = {};
    int position;
    int limit;
    int size;
    /** How many of the page's bytes come before the buffer's first. */
    int dropped;

    private int mark = NO_MARK;

    PageBytes(Buffers buffers) {
        this.buffers = buffers;
    }

    /** Adds bytes at {@link #limit}, until that is at {@code target} or well within the padding beyond it. */
    abstract void produce(int target);

    /** Returns how many bytes before {@link #limit} must be kept for {@link #produce}. */
    int history() {
        return 0;
    }

    final void begin(int pageSize) {
        size = pageSize;
        position = 0;
        limit = 0;
        dropped = 0;
        mark = NO_MARK;
        ensureCapacity(Math.min(buffers.pageBytes(), (long) pageSize + PADDING));
    }

    final void ensureCapacity(long length) {
        if (bytes.length < length) {
            bytes = buffers.grow(bytes, length);
        }
    }

    final int remaining() {
        return size - dropped - position;
    }

    /** Makes the next {@code count} bytes readable, or throws if the page has fewer. */
    final void require(long count) {
        if (count > limit - position) {
            refill(count);
        }
    }

    private void refill(long count) {
        if (count > remaining()) {
            throw shortPage();
        }
        // The buffer grows as bytes really come, whatever size the page claims.
        while (count > limit - position) {
            int step = Math.min(STEP_BYTES, size - dropped - limit);
            if (bytes.length - limit < step + PADDING) {
                makeRoom(step + PADDING);
            }
            produce(limit + step);
        }
    }

    private void makeRoom(int room) {
        int needless = Math.min(Math.min(position, marked()), limit - history());
        if (needless > 0) {
            System.arraycopy(bytes, needless, bytes, 0, limit - needless);
            dropped += needless;
            position -= needless;
            limit -= needless;
        }
        if (bytes.length - limit < room) {
            ensureCapacity(Math.min(2L * bytes.length, (long) size - dropped + PADDING));
        }
    }

    final void skip(long count) {
        for (long left = count; left > 0; left -= STEP_BYTES) {
            int step = (int) Math.min(left, STEP_BYTES);
            require(step);
            position += step;
        }
    }

    /** Keeps the bytes from here on, until the next mark or {@link #moveMarkedTo}. */
    final void mark() {
        mark = dropped + position;
    }

    /** Returns where in the buffer the mark is. */
    final int marked() {
        return mark - dropped;
    }

    /** Copies the bytes that were read since {@link #mark}. */
    final void moveMarkedTo(HeldBytes target) {
        int start = marked();
        System.arraycopy(bytes, start, target.reset(position - start), 0, position - start);
        mark = NO_MARK;
    }

    final int readByte() {
        require(1);
        return bytes[position++] & 0xFF;
    }

    /** Reads four bytes that give a length within the rest of the page. */
    final int readLength() {
        require(Integer.BYTES);
        int length = intAt(bytes, position);
        position += Integer.BYTES;
        if (length < 0 || length > remaining()) {
            throw shortPage();
        }
        return length;
    }

    final long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw Damage.of("a number in a page has over 64 bits");
    }

    static TufaException shortPage() {
        return Damage.of("a page ends before its values do");
    }

    static int intAt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }
}
