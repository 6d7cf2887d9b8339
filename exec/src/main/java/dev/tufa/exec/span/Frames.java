package dev.tufa.exec.span;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A list of sets of a chunk's rows. Each is made of one span from every piece, in the order of the rows; only EXCLUDE
 * makes more than one piece. From one frame to the next, the edges of a piece move back rarely, if at all.
 */
public record Frames(List<Spans> pieces) {
    public static Frames of(Spans spans) {
        return new Frames(List.of(spans));
    }

    public int count() {
        return pieces.get(0).count();
    }

    int size(int frame) {
        int size = 0;
        for (int piece = 0; piece < pieces.size(); piece++) {
            size += pieces.get(piece).size(frame);
        }
        return size;
    }

    long totalSize() {
        return pieces.stream().mapToLong(Spans::totalSize).sum();
    }

    /** Returns the frames with each array of starts or ends replaced. */
    Frames mapEdges(UnaryOperator<int[]> change) {
        return new Frames(pieces.stream()
                .map(piece -> new Spans(change.apply(piece.starts()), change.apply(piece.ends())))
                .toList());
    }

    Frames slice(int from, int length) {
        return length == count() ? this : mapEdges(edges -> Arrays.copyOfRange(edges, from, from + length));
    }

    /** Whether a frame has the same edges as one of other frames of as many pieces. */
    boolean isSame(int frame, Frames others, int other) {
        for (int i = 0; i < pieces.size(); i++) {
            Spans own = pieces.get(i);
            Spans theirs = others.pieces.get(i);
            if (own.starts()[frame] != theirs.starts()[other] || own.ends()[frame] != theirs.ends()[other]) {
                return false;
            }
        }
        return true;
    }

    int maxSize() {
        int max = 0;
        for (int frame = 0; frame < count(); frame++) {
            max = Math.max(max, size(frame));
        }
        return max;
    }

    /** Writes a frame's rows to the start of {@code out}, and returns their number. */
    int rows(int frame, int[] out) {
        int count = 0;
        for (int piece = 0; piece < pieces.size(); piece++) {
            Spans spans = pieces.get(piece);
            for (int row = spans.starts()[frame], end = spans.ends()[frame]; row < end; row++) {
                out[count++] = row;
            }
        }
        return count;
    }

    /** Returns a frame's row at a place counted from 0, or -1 if it has no such place. */
    public int row(int frame, long place) {
        long rest = place;
        for (int piece = 0; piece < pieces.size() && rest >= 0; piece++) {
            Spans spans = pieces.get(piece);
            if (rest < spans.size(frame)) {
                return spans.starts()[frame] + (int) rest;
            }
            rest -= spans.size(frame);
        }
        return -1;
    }

    /** Returns each frame's first or last row, and -1 where it is empty. */
    public int[] edgeRows(boolean last) {
        int[] rows = new int[count()];
        for (int frame = 0; frame < rows.length; frame++) {
            rows[frame] = row(frame, last ? size(frame) - 1 : 0);
        }
        return rows;
    }

    /** Returns the frames without those that repeat the one before, and writes each frame's new index to zeros. */
    Frames distinct(int[] indexes) {
        pieces.forEach(piece -> piece.markNew(indexes));
        for (int i = 1; i < indexes.length; i++) {
            indexes[i] += indexes[i - 1];
        }
        return new Frames(pieces.stream().map(piece -> piece.moveTo(indexes)).toList());
    }
}
