package dev.tufa.adapter.parquet.page;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;

/** Strings of any length, in the three encodings that they have besides a dictionary's codes. */
abstract class Strings implements Values {
    final PageBytes page;
    /** Where each string of the window starts and ends, counted from {@link #base}. */
    final int[] starts;

    final int[] ends;
    byte[] bytes = {};
    int base;

    Strings(PageBytes page, Scratch scratch) {
        this.page = page;
        this.starts = scratch.starts();
        this.ends = scratch.ends();
    }

    @Override
    public final void read(SelectionVector rows, Vector out) {
        out.resetSpans(Type.VARBINARY, rows.count(), bytes);
        gather(starts, rows, out.starts());
        gather(ends, rows, out.ends());
    }

    private void gather(int[] offsets, SelectionVector rows, int[] out) {
        Gather.ints(offsets, rows, out);
        int shift = base;
        for (int i = 0, count = rows.count(); i < count; i++) {
            out[i] += shift;
        }
    }

    /** Makes the page's next bytes those of the window. */
    final void lend(int length) {
        page.require(length);
        bytes = page.bytes;
        base = page.position;
        page.position += length;
    }

    /** PLAIN: each string follows its length. */
    static final class Plain extends Strings {
        Plain(PageBytes page, Scratch scratch) {
            super(page, scratch);
        }

        @Override
        public void advance(int count) {
            int done = 0;
            int end = 0;
            while (done < count) {
                page.require((long) end + Integer.BYTES);
                done = walk(page.bytes, page.position, page.limit - page.position - Integer.BYTES, end, done, count);
                end = ends[done - 1];
            }
            lend(end);
        }

        /** Finds strings for as long as their lengths are in the buffer, and returns how many the window then has. */
        private int walk(byte[] buffer, int first, int lastOffset, int offset, int done, int count) {
            int i = done;
            for (int end = offset; i < count && end <= lastOffset; i++) {
                int length = PageBytes.intAt(buffer, first + end);
                starts[i] = end + Integer.BYTES;
                end += Integer.BYTES + length;
                ends[i] = end;
                if ((length | end) < 0) {
                    throw PageBytes.shortPage();
                }
            }
            return i;
        }
    }

    /** DELTA_LENGTH_BYTE_ARRAY: all the lengths, and then all the bytes. */
    static final class AfterLengths extends Strings {
        private final Deltas lengths;
        private final long[] numbers;

        AfterLengths(PageBytes page, Scratch scratch) {
            super(page, scratch);
            this.lengths = Deltas.detach(page, scratch.lengths);
            this.numbers = scratch.words();
        }

        @Override
        public void advance(int count) {
            lengths.readInts(numbers, count);
            int end = 0;
            for (int i = 0; i < count; i++) {
                starts[i] = end;
                end += (int) numbers[i];
                ends[i] = end;
                if ((numbers[i] | end) < 0) {
                    throw PageBytes.shortPage();
                }
            }
            lend(end);
        }
    }

    /** DELTA_BYTE_ARRAY: how much each string shares with the one before it, and then the rest of each. */
    static final class AfterPrefixes extends Strings {
        private final Deltas prefixes;
        private final AfterLengths suffixes;
        private final long[] shared;
        private final HeldBytes joined;
        private final int fixedLength;
        private int lastStart;
        private int lastLength;

        AfterPrefixes(PageBytes page, Scratch scratch, int fixedLength) {
            super(page, scratch);
            this.prefixes = Deltas.detach(page, scratch.prefixes);
            this.suffixes = new AfterLengths(page, scratch);
            this.shared = scratch.words();
            this.joined = scratch.joined;
            this.fixedLength = fixedLength;
        }

        /** The suffixes use the same arrays, and each one's span is replaced by that of the whole string. */
        @Override
        public void advance(int count) {
            suffixes.advance(count);
            prefixes.readInts(shared, count);
            int size = measure(count);
            bytes = joined.reset(Math.max(size, joined.size));
            int end = 0;
            for (int i = 0; i < count; i++) {
                int prefix = (int) shared[i];
                int suffix = ends[i] - starts[i];
                System.arraycopy(bytes, lastStart, bytes, end, prefix);
                System.arraycopy(suffixes.bytes, suffixes.base + starts[i], bytes, end + prefix, suffix);
                lastStart = end;
                starts[i] = end;
                end += prefix + suffix;
                ends[i] = end;
            }
        }

        private int measure(int count) {
            long size = 0;
            for (int i = 0; i < count; i++) {
                if (shared[i] < 0 || shared[i] > lastLength) {
                    throw Damage.of("a string shares more bytes than the one before it has");
                }
                lastLength = PlainText.checkSize(shared[i] + ends[i] - starts[i]);
                if (fixedLength > 0 && lastLength != fixedLength) {
                    throw Damage.of("a value has " + lastLength + " bytes instead of " + fixedLength);
                }
                size += lastLength;
            }
            return PlainText.checkSize(size);
        }
    }
}
