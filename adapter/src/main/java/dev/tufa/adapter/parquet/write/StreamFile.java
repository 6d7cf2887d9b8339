package dev.tufa.adapter.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** A stream as the file that parquet-java writes to. Closing it leaves the stream open. */
final class StreamFile extends PositionOutputStream implements OutputFile {
    private OutputStream out;
    private long position;

    StreamFile(OutputStream out) {
        this.out = out;
    }

    /** Sends what follows to another stream, and returns the one that it went to so far. */
    OutputStream divert(OutputStream other) {
        OutputStream before = out;
        out = other;
        return before;
    }

    @Override
    public PositionOutputStream create(long blockSizeHint) {
        return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
        return this;
    }

    @Override
    public boolean supportsBlockSize() {
        return false;
    }

    @Override
    public long defaultBlockSize() {
        return 0;
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public void write(int unit) throws IOException {
        out.write(unit);
        position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        position += length;
    }
}
