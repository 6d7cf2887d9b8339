package dev.tufa.planner.write;

import dev.tufa.exec.table.Sink;

/** A sink in front of another, which hears of the same morsels. */
abstract class ForwardingSink implements Sink {
    private final Sink downstream;

    ForwardingSink(Sink downstream) {
        this.downstream = downstream;
    }

    @Override
    public final void beginMorsel(long number) {
        downstream.beginMorsel(number);
    }

    @Override
    public final void finish() {
        downstream.finish();
    }
}
