package dev.tufa.adapter.parquet;

import com.google.common.primitives.Ints;
import dev.tufa.adapter.parquet.page.ChunkDecoder;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** A column that is not nested. Its windows end where its pages do, so values are read where they lie. */
final class FlatColumn extends WindowColumn {
    private final ChunkDecoder chunk;
    private final LeafReader reader;
    private final Narrow narrow = new Narrow();

    FlatColumn(Node.Leaf leaf, ChunkDecoder chunk, Place place, long firstRow) {
        super(leaf.type(), place, firstRow);
        this.chunk = chunk;
        this.reader = new LeafReader(chunk, leaf.conversion());
    }

    @Override
    int mostRows() {
        return chunk.available();
    }

    @Override
    Column moveOn(int rows) {
        chunk.advance(rows);
        boolean isWords = type().kind().isExactWord() && !type().isWide();
        return isWords || reader.dictionary() != null ? narrow : this;
    }

    @Override
    Vector decode(SelectionVector rows, boolean measured, Vector scratch) {
        reader.read(rows, measured, scratch);
        return scratch;
    }

    @Override
    public long memorySize() {
        return chunk.meanBytes() * count();
    }

    /** The window as words or codes, which filters test without looking at text. */
    private final class Narrow implements NarrowColumn {
        private final Vector words = new Vector();
        private int[] passed = {};

        @Override
        public @Nullable Dictionary dictionary() {
            return reader.dictionary();
        }

        @Override
        public int keepBetween(long low, long high, SelectionVector rows, int[] kept) {
            return keep(new WordTest(low, high, false, null), rows, kept);
        }

        @Override
        public int keepAllBut(long word, SelectionVector rows, int[] kept) {
            return keep(new WordTest(word, word, true, null), rows, kept);
        }

        @Override
        public int keepMembers(KeyBitmap members, SelectionVector rows, int[] kept) {
            return keep(new WordTest(0, 0, false, members), rows, kept);
        }

        private int keep(WordTest test, SelectionVector rows, int[] kept) {
            try {
                int count = reader.keepCoded(test, rows, kept);
                if (count >= 0) {
                    return count;
                }
            } catch (TufaException e) {
                throw blame(e);
            }
            FlatColumn.this.read(rows, false, words);
            if (type().kind().isBytes() && words.dictionary() == null) {
                return 0; // The text is all NULL.
            } else if (rows.isAll(count())) {
                return test.keep(words, kept);
            }
            passed = Ints.ensureCapacity(passed, rows.count(), 0);
            int count = test.keep(words, passed);
            rows.toPositions(passed, count, kept);
            return count;
        }

        @Override
        public Type type() {
            return FlatColumn.this.type();
        }

        @Override
        public int count() {
            return FlatColumn.this.count();
        }

        /** A top-N asks this of every window, so it decodes no value. */
        @Override
        public int nullCount() {
            int[] places;
            try {
                places = chunk.places();
            } catch (TufaException e) {
                throw blame(e);
            }
            int nulls = 0;
            for (int row = 0, rows = count(); places != null && row < rows; row++) {
                nulls += places[row] >>> 31;
            }
            return nulls;
        }

        @Override
        public @Nullable Object at(int position) {
            return FlatColumn.this.at(position);
        }

        @Override
        public long memorySize() {
            return FlatColumn.this.memorySize();
        }

        @Override
        public Vector read(SelectionVector rows, Vector scratch) {
            return FlatColumn.this.read(rows, scratch);
        }
    }
}
