package dev.tufa.adapter.json;

import com.google.common.io.ByteStreams;
import com.google.common.primitives.Ints;
import dev.tufa.adapter.file.InputFile;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.pipeline.Tuning;
import java.io.IOException;
import java.io.InputStream;

/** A JSON file whose layout is known or being tried, divided into ranges that can be read apart. */
record JsonFile(InputFile input, Layout layout, long sizeBytes, long rangeBytes) {
    private static final int TYPICAL_RECORD_BYTES = 64;

    static JsonFile of(InputFile input, Layout layout, Tuning tuning) {
        return new JsonFile(
                input, layout, input.stamp().sizeBytes(), (long) TYPICAL_RECORD_BYTES * tuning.segmentRows());
    }

    JsonFile undivided() {
        return new JsonFile(input, layout, sizeBytes, Long.MAX_VALUE);
    }

    int rangeCount() {
        return layout != Layout.LINES || input.gzip() ? 1 : Ints.saturatedCast(sizeBytes / rangeBytes + 1);
    }

    /** Opens the records whose lines start within a range. */
    Records open(int range, Reservation memory, Runnable checkCancelled) {
        long end = range == rangeCount() - 1 ? Long.MAX_VALUE : (range + 1) * rangeBytes;
        return new Records(this, range * rangeBytes, end, memory, checkCancelled);
    }

    /** Returns an error that names the line of an offset. Lines are counted only now, so that no scan has to. */
    TufaException error(SqlState state, long offset, String problem) {
        long line = 1;
        try (InputStream in = ByteStreams.limit(input.openStream(), offset)) {
            byte[] bytes = new byte[64 << 10];
            for (int count = in.read(bytes); count > 0; count = in.read(bytes)) {
                for (int at = 0; at < count; at++) {
                    line += bytes[at] == '\n' ? 1 : 0;
                }
            }
        } catch (IOException e) {
            return input.failure(e);
        }
        return new TufaException(state, "file '%s', line %d: %s".formatted(input.name(), line, problem));
    }
}
