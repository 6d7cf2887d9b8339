package dev.tufa.adapter.stored;

import dev.tufa.exec.memory.Owner;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** An immutable run of segments, which pins them and remembers what is known of their columns. */
final class SegmentList {
    private final List<Segment> segments;
    private final long[] lastIds;
    private final long rowCount;
    private final Owner owner = new Owner();
    private final AtomicReferenceArray<Summary> summaries;

    /** The caller holds the new list. */
    SegmentList(List<Segment> segments, int columnCount) {
        this.segments = List.copyOf(segments);
        this.lastIds = new long[segments.size()];
        this.rowCount = segments.stream().mapToLong(Segment::rowCount).sum();
        this.summaries = new AtomicReferenceArray<>(columnCount);
        for (int i = 0; i < segments.size(); i++) {
            lastIds[i] = segments.get(i).rows().lastId();
            owner.onRelease(segments.get(i).owner().pin()::close);
        }
    }

    List<Segment> segments() {
        return segments;
    }

    long rowCount() {
        return rowCount;
    }

    Owner owner() {
        return owner;
    }

    /** Returns this list, with one more hold for the caller. */
    SegmentList pin() {
        owner.pin();
        return this;
    }

    /** Returns a list of other segments, or this one if they are the same. The caller holds it. */
    SegmentList with(List<Segment> others) {
        return others.equals(segments) ? pin() : new SegmentList(others, summaries.length());
    }

    /** Returns the first segment that has a position, live or not, whose id is at least {@code id}. */
    @Nullable
    Segment segmentFrom(long id) {
        int found = Arrays.binarySearch(lastIds, id);
        int index = found >= 0 ? found : -found - 1;
        return index < lastIds.length ? segments.get(index) : null;
    }

    /** Describes deleted rows too, which leaves its bounds and its order true of the others. */
    Summary summary(int column) {
        Summary summary = summaries.get(column);
        if (summary == null) {
            summary = Summary.EMPTY;
            for (Segment segment : segments) {
                summary = summary.followedBy(segment.chunk(column).summary());
            }
            summaries.set(column, summary);
        }
        return summary;
    }
}
