package dev.tufa.spark.job;

import dev.tufa.spark.task.Frames;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** Frames that the driver offers to tasks. Spark holds them, in memory or on disk, and a task fetches those it reads. */
record Sent(List<Piece> pieces) implements Serializable {
    private static final long PIECE_BYTES = 4 << 20;

    /** So little travels faster with the stage than in a broadcast of its own. */
    private static final long INLINE_BYTES = 64 << 10;

    /**
     * Some of the frames, either here or in a broadcast.
     *
     * @param first the number of frames before them
     */
    private record Piece(
            long first,
            int count,
            long bytes,
            List<byte[]> inline,
            @Nullable Broadcast<byte[][]> broadcast) implements Serializable {
        /** Returns those of its frames that lie within a range of all. */
        Frames frames(long from, long to) {
            int start = (int) Math.min(count, Math.max(0, from - first));
            int end = (int) Math.min(count, Math.max(0, to - first));
            return Frames.of(
                    start == end
                            ? List.of()
                            : (broadcast == null ? inline : Arrays.asList(broadcast.value())).subList(start, end));
        }
    }

    static Sent of(Frames frames, Jobs jobs) {
        List<Piece> pieces = new ArrayList<>();
        long first = 0;
        for (byte[] frame = frames.next(); frame != null; ) {
            List<byte[]> some = new ArrayList<>();
            long bytes = 0;
            for (; frame != null && bytes < PIECE_BYTES; frame = frames.next()) {
                some.add(frame);
                bytes += frame.length;
            }
            pieces.add(
                    bytes <= INLINE_BYTES
                            ? new Piece(first, some.size(), bytes, some, null)
                            : new Piece(
                                    first, some.size(), bytes, List.of(), jobs.broadcast(some.toArray(byte[][]::new))));
            first += some.size();
        }
        return new Sent(pieces);
    }

    long bytes() {
        return pieces.stream().mapToLong(Piece::bytes).sum();
    }

    Frames frames() {
        return share(0, 1);
    }

    /** Returns one of some shares, which together have every frame once, in order. */
    Frames share(int index, int shares) {
        long total = pieces.stream().mapToLong(Piece::count).sum();
        return Frames.concat(
                pieces.size(), piece -> pieces.get(piece).frames(total * index / shares, total * (index + 1) / shares));
    }
}
