package dev.tufa.adapter.csv;

import dev.tufa.exec.value.Utf8;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;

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

    private static final int BUFFER_BYTES = 64 << 10;
    private static final int LOOK_AHEAD_BYTES = 1024;

    private final CsvText text;
    private final Dialect dialect;
    private final long[] boundaries;
    private int known = 1;

    RecordRanges(CsvText text, Layout layout, int segmentRows) {
        double rangeBytes = Math.max(1, Math.min(MOST_RANGE_BYTES, SEGMENT_SHARE * segmentRows * layout.rowBytes()));
        int count = text.isSeekable() ? (int) Math.ceil((double) (text.end() - layout.dataStart()) / rangeBytes) : 1;
        this.text = text;
        this.dialect = layout.dialect();
        this.boundaries = new long[Math.max(0, count) + 1];
        boundaries[0] = layout.dataStart();
    }

    CsvText text() {
        return text;
    }

    int count() {
        return boundaries.length - 1;
    }

    /** Opens a range. Within a long record, a range is empty. */
    RecordScanner open(int range) {
        return new RecordScanner(text, dialect, boundary(range), boundary(range + 1));
    }

    private synchronized long boundary(int index) {
        for (; known <= index; known++) {
            long previous = boundaries[known - 1];
            long target = boundaries[0] + (long) ((double) (text.end() - boundaries[0]) * known / count());
            boundaries[known] =
                    known == count() ? text.end() : previous > target ? previous : recordEnd(previous, target);
        }
        return boundaries[index];
    }

    /** Returns the end of the first record that reaches {@code target}, given that one starts at {@code from}. */
    private long recordEnd(long from, long target) {
        try (RandomAccessFile in = text.input().open()) {
            in.seek(from);
            long end = new Search(target).firstOpenLineBreak(in, from);
            in.seek(end);
            return Math.min(text.end(), in.read() == '\r' && in.read() == '\n' ? end + 2 : end + 1);
        } catch (IOException e) {
            throw text.failure(e);
        }
    }

    /** Follows the quotes as {@link RecordScanner} does. */
    private final class Search {
        private final long target;
        private final byte[] buffer;
        private boolean quoted;
        /** The offset at which a quote would be the second of a pair, and so continue a quoted field. */
        private long pairOffset = -1;
        /** The offset at which a quote or an escape would be an ordinary character. */
        private long escapedOffset = -1;

        private byte last = '\n';
        private byte lastOutsidePadding = '\n';

        Search(long target) {
            this.target = target;
            this.buffer = new byte[(int) Math.min(BUFFER_BYTES, target - boundaries[known - 1] + LOOK_AHEAD_BYTES)];
        }

        /** Passes over the breaks of empty lines, which stay with the record after them. */
        long firstOpenLineBreak(RandomAccessFile in, long from) throws IOException {
            for (long base = from; base < text.end(); base += buffer.length) {
                int length = (int) Math.min(buffer.length, text.end() - base);
                in.readFully(buffer, 0, length);
                int skippable = (int) Math.min(length, Math.max(0, target - base));
                for (int at = skipQuotes(base, skippable); at < length; at++) {
                    if (!Dialect.isLineBreak(buffer[at])) {
                        step(at, base + at);
                    } else if (!quoted && at >= skippable && !Dialect.isLineBreak(at == 0 ? last : buffer[at - 1])) {
                        return base + at;
                    }
                }
                lastOutsidePadding = before(length);
                last = buffer[length - 1];
            }
            return text.end();
        }

        /** Follows the quotes in as many of the first bytes as it can, a word at a time, and returns how many. */
        private int skipQuotes(long base, int count) {
            if (dialect.quote() == Dialect.NO_QUOTE) {
                return count;
            }
            long quotes = dialect.quote() * Marks.ONES;
            long escapes = dialect.escape() * Marks.ONES;
            // The library's search is vectorised, which pays where quotes are rare.
            String chars = new String(buffer, 0, count, StandardCharsets.ISO_8859_1);
            int at = 0;
            while (at + Long.BYTES <= count) {
                long found = Marks.eitherIn(Utf8.word(buffer, at), quotes, escapes);
                if (found == 0 && quotes == escapes) {
                    int next = chars.indexOf(dialect.quote(), at);
                    at = next < 0 ? count : next;
                    continue;
                }
                for (; found != 0; found &= found - 1) {
                    int index = at + (Long.numberOfTrailingZeros(found) >>> 3);
                    step(index, base + index);
                }
                at += Long.BYTES;
            }
            return at;
        }

        private void step(int at, long offset) {
            if (offset == escapedOffset) {
                return;
            } else if (buffer[at] != dialect.quote()) {
                escapedOffset = quoted && buffer[at] == dialect.escape() ? offset + 1 : -1;
            } else if (quoted) {
                quoted = false;
                pairOffset = offset + 1;
            } else {
                // Inside an unquoted field, as in 5" disk, a quote is an ordinary character.
                byte previous = before(at);
                quoted = offset == pairOffset || previous == dialect.delimiter() || Dialect.isLineBreak(previous);
            }
        }

        private byte before(int index) {
            int at = index - 1;
            while (dialect.padded() && at >= 0 && buffer[at] == ' ') {
                at--;
            }
            return at < 0 ? lastOutsidePadding : buffer[at];
        }
    }
}
