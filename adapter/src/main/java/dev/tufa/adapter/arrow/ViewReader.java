package dev.tufa.adapter.arrow;

import dev.tufa.adapter.file.Damage;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads text and binary views, which hold a short value themselves and point into a data buffer for a long one. */
final class ViewReader extends ArrayReader {
    private static final int INLINE_BYTES = 12;

    /** An array may have thousands of data buffers, of which neighbouring rows use few. */
    private static final int OPEN_WINDOWS = 16;

    private final Window views;
    private final List<ArrowBuffer> buffers;
    private final @Nullable Window[] windows = new Window[OPEN_WINDOWS];
    private final int[] windowBuffers = new int[OPEN_WINDOWS];

    ViewReader(Header header, Window views, List<ArrowBuffer> buffers) {
        super(header);
        this.views = views;
        this.buffers = buffers;
    }

    @Override
    void fill(long from, int count, boolean @Nullable [] nulls) {
        int at = views.showElements(from, count, field.width());
        ByteBuffer in = views.view();
        out.clear(type);
        for (int i = 0; i < count; i++, at += field.width()) {
            int size = nulls != null && nulls[i] ? 0 : in.getInt(at);
            Damage.check(size >= 0, "a view has a negative length");
            if (size <= INLINE_BYTES) {
                out.appendText(views.bytes(), at + 4, at + 4 + size);
            } else {
                append(window(in.getInt(at + 8)), in.getInt(at + 12), size);
            }
        }
        BytesReader.checkText(out, 0, out.ends()[count - 1]);
    }

    private void append(Window data, int offset, int size) {
        data.check(offset, size);
        allowance.take(size);
        int start = data.show(offset, size);
        out.appendText(data.bytes(), start, start + size);
    }

    private Window window(int buffer) {
        Damage.check(buffer >= 0 && buffer < buffers.size(), "a view names a buffer that is not there");
        int slot = buffer % OPEN_WINDOWS;
        Window window = windows[slot];
        if (window == null || windowBuffers[slot] != buffer) {
            window = new Window(buffers.get(buffer), views.view().order());
            windows[slot] = window;
            windowBuffers[slot] = buffer;
        }
        return window;
    }
}
