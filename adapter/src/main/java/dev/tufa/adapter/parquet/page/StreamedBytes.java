package dev.tufa.adapter.parquet.page;

import java.io.IOException;
import java.io.InputStream;

/** A page that comes from a stream: the file itself, or a library's decompressor over it. */
final class StreamedBytes extends PageBytes implements AutoCloseable {
    private InputStream stream = InputStream.nullInputStream();

    StreamedBytes(Buffers buffers) {
        super(buffers);
    }

    /** Starts on a page, and takes over the stream. */
    StreamedBytes open(InputStream page, int pageSize) {
        close();
        stream = page;
        begin(pageSize);
        return this;
    }

    @Override
    void produce(int target) {
        try {
            limit += stream.readNBytes(bytes, limit, target - limit);
            // Reaching the end also makes a decompressor test its own checksum.
            if (limit < target || (dropped + limit == size && stream.read() >= 0)) {
                throw Codec.wrongSize();
            }
        } catch (IOException | RuntimeException e) {
            throw Codec.undecodable(e);
        }
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw Codec.undecodable(e);
        }
    }
}
