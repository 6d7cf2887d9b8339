package dev.tufa.adapter.parquet.page;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tufa.adapter.file.InputFile;
import java.io.RandomAccessFile;
import java.util.Arrays;
import org.apache.parquet.format.FileMetaData;

/**
 * Parses footers, and remembers the latest. A statement reads a file's footer to describe it, to estimate it and for each
 * scan, all before its workers can start. The bytes are read and compared every time, so nothing stale is ever used.
 */
public final class ParsedFooters {
    /** The bytes of all that are remembered. They take about ten times as much once they are parsed. */
    private static final long MOST_BYTES = Math.min(4 << 20, Thrift.MAX_BYTES / 8);

    private static final Cache<String, Parsed> BY_FILE = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .softValues()
            .maximumWeight(MOST_BYTES)
            .weigher((String name, Parsed parsed) -> name.length() + parsed.bytes.length)
            .build();

    private static final class Parsed {
        final byte[] bytes;
        final FileMetaData metadata;

        Parsed(FileRange footer) {
            this.bytes = footer.bytes;
            this.metadata = parse(footer);
        }
    }

    private ParsedFooters() {}

    /** Returns the footer that lies in a range of a file. It may be shared, and must not be changed. */
    public static FileMetaData read(InputFile file, RandomAccessFile open, long start, long end, Buffers buffers) {
        if (end - start > MOST_BYTES) {
            return parse(new FileRange(file, open, start, end, buffers));
        }
        FileRange footer = FileRange.whole(file, open, start, end);
        Parsed parsed = BY_FILE.getIfPresent(file.name());
        if (parsed == null || !Arrays.equals(parsed.bytes, footer.bytes)) {
            parsed = new Parsed(footer);
            BY_FILE.put(file.name(), parsed);
        }
        return parsed.metadata;
    }

    private static FileMetaData parse(FileRange footer) {
        return Thrift.read(new FileMetaData(), footer, "the footer");
    }
}
