package dev.tufa.adapter.export;

import dev.tufa.adapter.file.FileContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Compresses in parallel, as a series of gzip members, which readers take for one stream. Flushing ends a member. */
final class GzipMembers extends OutputStream {
    private static final int MEMBER_BYTES = 400 << 10;
    private static final int MEMBERS_PER_THREAD = 4;

    private final OutputStream out;
    private final FileContext context;
    private final List<ByteArrayOutputStream> waiting = new ArrayList<>(List.of(new ByteArrayOutputStream()));

    GzipMembers(OutputStream out, FileContext context) {
        this.out = out;
        this.context = context;
    }

    @Override
    public void write(int unit) throws IOException {
        withRoom().write(unit);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            ByteArrayOutputStream member = withRoom();
            int part = Math.min(length - done, MEMBER_BYTES - member.size());
            member.write(bytes, offset + done, part);
            done += part;
        }
    }

    private ByteArrayOutputStream withRoom() throws IOException {
        if (waiting.size() == MEMBERS_PER_THREAD * context.environment().threads() && isLastFull()) {
            flush();
        }
        if (waiting.isEmpty() || isLastFull()) {
            waiting.add(new ByteArrayOutputStream(MEMBER_BYTES));
        }
        return waiting.get(waiting.size() - 1);
    }

    private boolean isLastFull() {
        return waiting.get(waiting.size() - 1).size() == MEMBER_BYTES;
    }

    @Override
    public void flush() throws IOException {
        context.parallel(waiting.size(), index -> waiting.set(index, compress(waiting.get(index))));
        for (ByteArrayOutputStream member : waiting) {
            member.writeTo(out);
        }
        waiting.clear();
    }

    private ByteArrayOutputStream compress(ByteArrayOutputStream plain) {
        context.cancellation().check();
        ByteArrayOutputStream packed = new ByteArrayOutputStream(plain.size() / 2);
        try (OutputStream gzip = new GZIPOutputStream(packed, 16 << 10)) {
            plain.writeTo(gzip);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed;
    }
}
