package dev.tufa.adapter.parquet.page;

import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;

/** Words that can only be decoded in order: booleans and deltas. */
final class WordValues implements Values {
    /** Writes the next numbers to the start of an array. */
    interface Source {
        void read(long[] out, int count);
    }

    private final Source source;
    private final long[] window;

    WordValues(Source source, long[] window) {
        this.source = source;
        this.window = window;
    }

    @Override
    public void advance(int count) {
        source.read(window, count);
    }

    @Override
    public void read(SelectionVector rows, Vector out) {
        Gather.longs(window, rows, out.resetWords(Type.BIGINT, rows.count()));
    }
}
