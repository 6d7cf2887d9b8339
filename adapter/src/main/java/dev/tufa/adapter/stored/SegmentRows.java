package dev.tufa.adapter.stored;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Which rows a segment's positions hold: their ids, which ascend, and which of them are deleted. Immutable. */
final class SegmentRows {
    private final RowIds ids;
    private final int count;
    /** One bit for each position, or empty if no row is deleted. */
    private final long[] deleted;

    private final int liveCount;

    private SegmentRows(RowIds ids, long[] deleted, int liveCount) {
        this.ids = ids;
        this.count = ids.count();
        this.deleted = deleted;
        this.liveCount = liveCount;
    }

    static SegmentRows consecutive(long firstId, int count) {
        return new SegmentRows(RowIds.consecutive(firstId, count), new long[0], count);
    }

    /** Returns the rows of a segment that is made of the live rows of these, of which there is at least one. */
    static SegmentRows liveOf(List<Segment> run) {
        int liveCount = 0;
        for (Segment segment : run) {
            liveCount += segment.rowCount();
        }
        long firstId = run.get(0).rows().id(0);
        if (run.get(run.size() - 1).rows().lastId() - firstId + 1 == liveCount) {
            return consecutive(firstId, liveCount);
        }
        long[] ids = new long[liveCount];
        int count = 0;
        for (Segment segment : run) {
            SelectionVector live = segment.rows().live();
            long[] all = segment.rows().idVector().words();
            for (int row = 0; row < live.count(); row++) {
                ids[count++] = all[live.position(row)];
            }
        }
        return of(ids);
    }

    /** Takes over the ids, of which there is at least one. */
    static SegmentRows of(long[] ids) {
        return new SegmentRows(RowIds.of(ids), new long[0], ids.length);
    }

    /** Returns the same rows with more of them deleted. */
    SegmentRows without(BitSet positions) {
        BitSet all = (BitSet) positions.clone();
        all.or(BitSet.valueOf(deleted));
        long[] words = Arrays.copyOf(all.toLongArray(), (count + Long.SIZE - 1) / Long.SIZE);
        return new SegmentRows(ids, words, count - Bitmaps.count(words));
    }

    /** Returns the same positions, live and deleted, under consecutive ids. */
    SegmentRows renumbered(long newFirstId) {
        return new SegmentRows(RowIds.consecutive(newFirstId, count), deleted, liveCount);
    }

    /** Whether the two have the same ids, and every row that is live here is live in {@code other}. */
    boolean isPartOf(SegmentRows other) {
        return ids.sameAs(other.ids) && other.deletedSince(this).length == 0;
    }

    /** Returns the positions that are deleted here but not in {@code earlier}, in order. */
    long[] deletedSince(SegmentRows earlier) {
        BitSet positions = BitSet.valueOf(deleted);
        positions.andNot(BitSet.valueOf(earlier.deleted));
        return positions.stream().asLongStream().toArray();
    }

    /** Returns the id at every position, or nothing if they are consecutive. */
    long[] scatteredIds() {
        return ids.isConsecutive() ? new long[0] : ids.copyTo(new long[count]);
    }

    boolean isConsecutive() {
        return ids.isConsecutive();
    }

    boolean areLive(BitSet positions) {
        return !positions.intersects(BitSet.valueOf(deleted));
    }

    /** Returns the number of positions, deleted ones included. */
    int count() {
        return count;
    }

    int liveCount() {
        return liveCount;
    }

    long memorySize() {
        return ids.memorySize() + (long) Long.BYTES * deleted.length;
    }

    long id(int position) {
        return ids.get(position);
    }

    long lastId() {
        return ids.last();
    }

    /** Returns the first position whose id is at least {@code id}, which must not exceed the last one. */
    int positionFrom(long id) {
        return ids.positionFrom(id);
    }

    /** Returns the position of a live row, or -1. The id must not exceed the last one. */
    int positionOf(long id) {
        int position = positionFrom(id);
        return ids.contains(id) && (liveCount == count || deletedBit(position) == 0) ? position : -1;
    }

    SelectionVector live() {
        return live(0, count, new int[liveCount == count ? 0 : count]);
    }

    /** Selects the live rows among some positions: as a range if that is all of them, or else in {@code buffer}. */
    SelectionVector live(int from, int to, int[] buffer) {
        if (liveCount == count || noneDeleted(from, to)) {
            return SelectionVector.range(from, to - from);
        }
        int kept = 0;
        for (int position = from; position < to; position++) {
            buffer[kept] = position;
            kept += 1 - deletedBit(position);
        }
        return SelectionVector.borrow(buffer, kept);
    }

    /** Looks at whole words, so it may count in a few neighbours. */
    private boolean noneDeleted(int from, int to) {
        long any = 0;
        for (int word = from / Long.SIZE; word * Long.SIZE < to; word++) {
            any |= deleted[word];
        }
        return any == 0;
    }

    private int deletedBit(int position) {
        return (int) (deleted[position >>> 6] >>> position) & 1;
    }

    /** Returns the id at every position. */
    Vector idVector() {
        Vector vector = new Vector();
        ids.copyTo(vector.resetWords(Type.BIGINT, count));
        vector.setRange(id(0), lastId());
        return vector;
    }
}
