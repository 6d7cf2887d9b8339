package dev.tufa.exec.span;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import java.util.Arrays;
import java.util.function.Supplier;

/** Computes a run of equal frames once, and repeats its value for each of their rows. */
final class RepeatedFrames implements Supplier<Vector> {
    private final Supplier<Vector> parts;
    private final int[] frameOfRow;
    private int nextRow;

    private RepeatedFrames(Supplier<Vector> parts, int[] frameOfRow) {
        this.parts = parts;
        this.frameOfRow = frameOfRow;
    }

    /** Returns each row's value, in parts. */
    static Supplier<Vector> evaluate(FrameValues values, Frames rowFrames) {
        int[] frameOfRow = new int[rowFrames.count()];
        Frames frames = rowFrames.distinct(frameOfRow);
        Supplier<Vector> parts = values.over(frames);
        return frames.count() == frameOfRow.length ? parts : new RepeatedFrames(parts, frameOfRow);
    }

    @Override
    public Vector get() {
        Vector values = parts.get();
        int firstFrame = frameOfRow[nextRow];
        int end = nextRow;
        while (end < frameOfRow.length && frameOfRow[end] - firstFrame < values.count()) {
            frameOfRow[end++] -= firstFrame;
        }
        int[] places = Arrays.copyOfRange(frameOfRow, nextRow, end);
        nextRow = end;
        return values.read(SelectionVector.borrow(places, places.length), new Vector());
    }
}
