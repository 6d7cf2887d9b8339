package dev.tufa.adapter.export;

import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileWriter;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file and its writer. It is opened only when its first block is written, so that a worker has one open at a time. */
final class OutputFile extends OutputStream {
    private static final int BUFFER_BYTES = 64 << 10;

    /** Makes the place for a file. */
    interface Place {
        Path make() throws IOException;
    }

    private final Place place;
    private final boolean gzip;
    private final FileContext context;
    private final FileWriter writer;
    private @Nullable FileOutputStream file;
    private OutputStream out = OutputStream.nullOutputStream();

    OutputFile(
            Place place,
            boolean gzip,
            java.util.function.Function<OutputStream, FileWriter> newWriter,
            FileContext context) {
        this.place = place;
        this.gzip = gzip;
        this.context = context;
        this.writer = newWriter.apply(this);
    }

    FileWriter writer() {
        return writer;
    }

    void append(FileWriter.Block block) throws IOException {
        open();
        block.write();
    }

    /** Completes and closes the file. It is on the disk before it gets its name, so that a crash leaves no stub. */
    void finish() throws IOException {
        try (FileOutputStream opened = open()) {
            writer.finish();
            out.flush();
            opened.getFD().sync();
        }
    }

    private FileOutputStream open() throws IOException {
        FileOutputStream opened = file;
        if (opened == null) {
            opened = new FileOutputStream(place.make().toFile());
            file = opened;
            out = gzip ? new GzipMembers(opened, context) : new BufferedOutputStream(opened, BUFFER_BYTES);
            writer.start();
        }
        return opened;
    }

    /** Closes the file, complete or not. */
    void abandon() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    @Override
    public void write(int unit) throws IOException {
        out.write(unit);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
    }
}
