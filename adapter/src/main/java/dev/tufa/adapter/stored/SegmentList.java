package dev.tufa.adapter.stored;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Owner;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** An immutable run of segments, which pins them and remembers what is known of their columns. */
final class SegmentList {
    private final List<Segment> segments;
    private final long[] firstRows;
    private final Owner owner = new Owner();
    private final AtomicReferenceArray<Summary> summaries;
    private final AtomicReferenceArray<DistinctSketch> sketches;

    /** The caller holds the new list. */
    SegmentList(List<Segment> segments, int columnCount) {
        this.segments = List.copyOf(segments);
        this.firstRows = new long[segments.size() + 1];
        this.summaries = new AtomicReferenceArray<>(columnCount);
        this.sketches = new AtomicReferenceArray<>(columnCount);
        for (int i = 0; i < segments.size(); i++) {
            firstRows[i + 1] = firstRows[i] + segments.get(i).rowCount();
            owner.onRelease(segments.get(i).owner().pin()::close);
        }
    }

    List<Segment> segments() {
        return segments;
    }

    long rowCount() {
        return firstRows[segments.size()];
    }

    Owner owner() {
        return owner;
    }

    /** Returns this list, with one more hold for the caller. */
    SegmentList pin() {
        owner.pin();
        return this;
    }

    /** Appends to {@code out} those of the rows from {@code from} up to {@code to} that the list has. */
    void copyRows(int column, long from, long to, Vector out, Vector scratch) {
        long row = Math.max(from, 0);
        long end = Math.min(to, rowCount());
        int found = Arrays.binarySearch(firstRows, row);
        for (int index = found >= 0 ? found : -found - 2; row < end; index++) {
            int count = (int) (Math.min(end, firstRows[index + 1]) - row);
            SelectionVector rows = SelectionVector.range((int) (row - firstRows[index]), count);
            out.append(segments.get(index).chunk(column).column().read(rows, scratch));
            row += count;
        }
    }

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

    /** Returns the merged sketch, which the caller must not change. */
    DistinctSketch sketch(int column) {
        DistinctSketch sketch = sketches.get(column);
        if (sketch == null) {
            sketch = new DistinctSketch();
            for (Segment segment : segments) {
                segment.chunk(column).addTo(sketch);
            }
            sketches.set(column, sketch);
        }
        return sketch;
    }
}
