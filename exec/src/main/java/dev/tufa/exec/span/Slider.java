package dev.tufa.exec.span;

/**
 * Steps from frame to frame, and lists the rows that leave and enter. Since edges move forwards, all steps together
 * list each row only a few times, however wide the frames are.
 */
final class Slider {
    private final Spans[] pieces;
    private final int[] starts;
    private final int[] ends;
    private final int[] changes;
    private int count;

    /** Starts with no rows. */
    Slider(Frames frames) {
        this.pieces = frames.pieces().toArray(new Spans[0]);
        this.starts = new int[pieces.length];
        this.ends = new int[pieces.length];
        this.changes = new int[2 * frames.maxSize()];
    }

    /** Moves to a frame, and returns the number of {@link #change}s. */
    int moveTo(int frame) {
        count = 0;
        for (int piece = 0; piece < pieces.length; piece++) {
            int start = pieces[piece].starts()[frame];
            listOutside(starts[piece], ends[piece], start, start + pieces[piece].size(frame), -1);
        }
        for (int piece = 0; piece < pieces.length; piece++) {
            int start = pieces[piece].starts()[frame];
            int end = start + pieces[piece].size(frame);
            listOutside(start, end, starts[piece], ends[piece], 0);
            starts[piece] = start;
            ends[piece] = end;
        }
        return count;
    }

    /** Returns a row that enters, or the complement of one that leaves. Those that leave come first. */
    int change(int index) {
        return changes[index];
    }

    private void listOutside(int start, int end, int otherStart, int otherEnd, int flip) {
        for (int row = start; row < Math.min(end, otherStart); row++) {
            changes[count++] = row ^ flip;
        }
        for (int row = Math.max(start, otherEnd); row < end; row++) {
            changes[count++] = row ^ flip;
        }
    }
}
