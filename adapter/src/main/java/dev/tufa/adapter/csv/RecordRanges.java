package dev.tufa.adapter.csv;

import dev.tufa.exec.value.Utf8;
import java.io.IOException;
import java.io.RandomAccessFile;

/**
 * Cuts a file's data into ranges of whole records. Thread-safe.
 *
 * <p>Whether a line break ends a record depends on every quote before it, so each boundary is found from the last one,
 * when a worker first asks for it. Only quotes matter on the way, which makes this far quicker than parsing.
 */
final class RecordRanges {
    private static final long MOST_RANGE_BYTES = 16L << 20;
    /** A range that outgrew a segment would leave a runt, so ranges aim a little short. */
    private static final double SEGMENT_SHARE = 0.9;

    private static final int LOOK_AHEAD_BYTES = 1024;
    private static final long LOW_BITS = 0x0101010101010101L;

    private final CsvFile file;
    private final long[] boundaries;
    private final byte[] buffer;
    private int known;

    RecordRanges(CsvFile file, int segmentRows) {
        double rangeBytes = Math.max(1, Math.min(MOST_RANGE_BYTES, SEGMENT_SHARE * segmentRows * file.lineBytes()));
        this.file = file;
        this.boundaries = new long[(int) Math.ceil(file.size() / rangeBytes) + 1];
        this.buffer = new byte[(int) Math.min(CsvFile.BUFFER_BYTES, file.size())];
    }

    int count() {
        return boundaries.length - 1;
    }

    /** Opens a range for rows of {@code width} fields. Within a long record, a range is empty. */
    RecordReader open(int range, int width) {
        return new RecordReader(file, boundary(range), boundary(range + 1), width > 1);
    }

    private synchronized long boundary(int index) {
        for (; known <= index; known++) {
            if (known == 0) {
                boolean header = file.options().header();
                boundaries[0] = header ? recordEnd(file.firstLine(), file.firstLine()) : file.textStart();
            } else if (known == count()) {
                boundaries[known] = file.size();
            } else {
                long previous = boundaries[known - 1];
                long target = (long) ((double) file.size() * known / count());
                boundaries[known] = previous > target ? previous : recordEnd(previous, target);
            }
        }
        return boundaries[index];
    }

    /** Returns the offset after the record that holds {@code target}, given that a record starts at {@code from}. */
    private long recordEnd(long from, long target) {
        try (RandomAccessFile in = file.input().open()) {
            in.seek(from);
            long end = firstOpenLineBreak(in, from, target);
            in.seek(end);
            return Math.min(file.size(), in.read() == '\r' && in.read() == '\n' ? end + 2 : end + 1);
        } catch (IOException e) {
            throw file.input().failure(e);
        }
    }

    private long firstOpenLineBreak(RandomAccessFile in, long from, long target) throws IOException {
        byte quote = (byte) file.options().quote();
        boolean quoted = false;
        long afterClosingQuote = -1;
        byte last = '\n';
        long base = from;
        while (base < file.size()) {
            long beforeTarget = Math.max(0, target - base);
            int length = (int) Math.min(Math.min(buffer.length, beforeTarget + LOOK_AHEAD_BYTES), file.size() - base);
            in.readFully(buffer, 0, length);
            int skippable = (int) Math.min(length, beforeTarget);
            for (int at = skipTo(quote, 0, skippable); at < length; at = skipTo(quote, at + 1, skippable)) {
                if (buffer[at] != quote) {
                    if (!quoted && CsvFile.isLineBreak(buffer[at])) {
                        return base + at;
                    }
                } else if (quoted) {
                    quoted = false;
                    afterClosingQuote = base + at + 1;
                } else {
                    // Inside an unquoted field, as in 5" disk, a quote is an ordinary character.
                    quoted = base + at == afterClosingQuote || endsField(at == 0 ? last : buffer[at - 1]);
                }
            }
            last = buffer[length - 1];
            base += length;
        }
        return file.size();
    }

    private boolean endsField(byte unit) {
        return unit == file.options().delimiter() || CsvFile.isLineBreak(unit);
    }

    /** Moves on from {@code from} to the next {@code wanted} byte, but not past {@code limit}. */
    private int skipTo(byte wanted, int from, int limit) {
        int at = from;
        for (; at + Long.BYTES <= limit; at += Long.BYTES) {
            long differences = Utf8.word(buffer, at) ^ (wanted * LOW_BITS);
            long zeroBytes = (differences - LOW_BITS) & ~differences & (LOW_BITS << 7);
            if (zeroBytes != 0) {
                return at + (Long.numberOfTrailingZeros(zeroBytes) >>> 3);
            }
        }
        while (at < limit && buffer[at] != wanted) {
            at++;
        }
        return at;
    }
}
