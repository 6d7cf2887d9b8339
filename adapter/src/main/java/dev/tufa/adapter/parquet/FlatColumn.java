package dev.tufa.adapter.parquet;

import com.google.common.primitives.Ints;
import dev.tufa.adapter.parquet.page.ChunkDecoder;
import dev.tufa.exec.backend.VectorFilters;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.KeyBitmap;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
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
            return load(rows) ? keep(VectorFilters.keepBetween(words, low, high, passed), rows, kept) : 0;
        }

        @Override
        public int keepAllBut(long word, SelectionVector rows, int[] kept) {
            return load(rows) ? keep(VectorFilters.keepAllBut(words, word, passed), rows, kept) : 0;
        }

        @Override
        public int keepMembers(KeyBitmap members, SelectionVector rows, int[] kept) {
            return load(rows) ? keep(VectorFilters.keepMembers(words, members, passed), rows, kept) : 0;
        }

        /** Returns false if there are no words to test, as for text that is all NULL. */
        private boolean load(SelectionVector rows) {
            passed = Ints.ensureCapacity(passed, rows.count(), 0);
            FlatColumn.this.read(rows, false, words);
            return !type().kind().isBytes() || words.dictionary() != null;
        }

        private int keep(int count, SelectionVector rows, int[] kept) {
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
