package dev.tufa.adapter.parquet.page;

import dev.tufa.exec.column.Gather;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.function.IntConsumer;

/** Words that can only be decoded in order: dictionary codes, booleans and deltas. */
final class WordValues implements Values {
    /** Writes the next numbers to the start of an array. */
    interface Source {
        void read(long[] out, int count);
    }

    private final Source source;
    private final IntConsumer skipper;
    private final long[] window;

    WordValues(Source source, long[] window) {
        this.source = source;
        this.skipper = count -> source.read(window, count);
        this.window = window;
    }

    WordValues(Runs runs, long[] window) {
        this.source = runs::read;
        this.skipper = runs::skip;
        this.window = window;
    }

    @Override
    public void advance(int count) {
        source.read(window, count);
    }

    @Override
    public void skip(int count) {
        skipper.accept(count);
    }

    @Override
    public void read(SelectionVector rows, Vector out) {
        Gather.longs(window, rows, out.resetWords(Type.BIGINT, rows.count()));
    }
}
