package dev.tufa.adapter.parquet.page;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Values of one width: PLAIN ones, which are read where they lie, or BYTE_STREAM_SPLIT ones, put together first. */
final class FixedValues implements Values {
    private final PageBytes page;
    private final boolean isBytes;
    private final int width;
    private final @Nullable HeldBytes joined;
    private byte[] bytes = {};
    private int start;
    private int passed;

    /** Takes a buffer for the window if each byte of the values has a stream of its own. */
    FixedValues(PageBytes page, Layout layout, @Nullable HeldBytes joined) {
        this.page = page;
        this.isBytes = layout.isBytes();
        this.width = layout.width();
        this.joined = joined;
    }

    @Override
    public void advance(int count) {
        if (joined != null) {
            joinStreams(count, joined);
            return;
        }
        page.require((long) width * count);
        bytes = page.bytes;
        start = page.position;
        page.position += width * count;
    }

    private void joinStreams(int count, HeldBytes window) {
        int streamLength = page.remaining() / width;
        if (page.remaining() % width != 0 || count > streamLength - passed) {
            throw PageBytes.shortPage();
        }
        page.require(page.remaining());
        byte[] streams = page.bytes;
        byte[] values = window.reset(width * count);
        for (int stream = 0; stream < width; stream++) {
            int from = page.position + stream * streamLength + passed;
            for (int i = 0; i < count; i++) {
                values[i * width + stream] = streams[from + i];
            }
        }
        bytes = values;
        passed += count;
    }

    @Override
    public void read(SelectionVector rows, Vector out) {
        int count = rows.count();
        int[] positions = rows.positions();
        if (isBytes) {
            readSpans(rows, out);
        } else if (positions == null) {
            readRange(bytes, start + width * rows.offset(), width, count, out.resetWords(Type.BIGINT, count));
        } else {
            readList(bytes, start, width, positions, count, out.resetWords(Type.BIGINT, count));
        }
    }

    private static void readRange(byte[] bytes, int first, int width, int count, long[] out) {
        if (width == Long.BYTES) {
            ByteBuffer.wrap(bytes, first, Long.BYTES * count)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer()
                    .get(out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = PageBytes.intAt(bytes, first + Integer.BYTES * i);
        }
    }

    private static void readList(byte[] bytes, int first, int width, int[] positions, int count, long[] out) {
        int excess = Long.SIZE - 8 * width;
        for (int i = 0; i < count; i++) {
            out[i] = Utf8.word(bytes, first + width * positions[i]) << excess >> excess;
        }
    }

    private void readSpans(SelectionVector rows, Vector out) {
        out.resetSpans(Type.VARBINARY, rows.count(), bytes);
        int[] starts = out.starts();
        int[] ends = out.ends();
        for (int i = 0; i < rows.count(); i++) {
            starts[i] = start + width * rows.position(i);
            ends[i] = starts[i] + width;
        }
    }
}
