package dev.tufa.exec.window;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Times;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.span.Marks;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Zone;
import java.util.Arrays;

/**
 * Finds one end of each row's RANGE frame, at an offset from the row's key. Keys and targets are compared as 128-bit
 * integers, so a target beyond the key's type is no error: it just lies beyond every row.
 */
final class RangeEdges {
    private static final int MIN_WINDOW_ROWS = 64;

    private final Block block;
    private final Column column;
    /** The keys of the block's own rows, as they are and in comparable form. */
    private final Vector values;

    private final Vector keys;
    private final Vector offset;
    private final boolean isEnd;
    private final int direction;
    private final boolean subtract;
    private final Zone zone;
    /** The comparable keys of the rows around the edge, which may be far from the block. */
    private Vector window;

    private int windowStart;
    private long targetHigh;
    private long targetLow;

    RangeEdges(Block block, SortKey key, Vector offset, boolean following, boolean isEnd, Zone zone) {
        this.zone = zone;
        this.block = block;
        this.column = block.chunk().column(key.column());
        this.values = block.column(key.column());
        this.keys = comparable(values, offset.type());
        this.window = keys;
        this.windowStart = block.firstRow();
        this.offset = offset;
        this.isEnd = isEnd;
        this.direction = key.descending() ? -1 : 1;
        this.subtract = following == key.descending();
        checkArgument(
                values.type().scale() == offset.type().scale()
                        && values.type().kind().isFloating()
                                == offset.type().kind().isFloating(),
                "%s cannot be an offset from %s",
                offset.type(),
                values.type());
    }

    /** Returns the values as integers of the same order, in the offset's unit if that is one of time. */
    private static Vector comparable(Vector values, Type offset) {
        boolean floating = values.type().kind().isFloating();
        boolean interval = offset.kind() == Kind.INTERVAL;
        if (!floating && !(values.type().kind() == Kind.DATE && interval)) {
            return values;
        }
        Vector keys = new Vector();
        long[] source = values.words();
        long[] words = keys.resetWords(Type.BIGINT, values.count());
        for (int row = 0; row < values.count(); row++) {
            words[row] = floating ? Doubles.sortable(source[row]) : source[row] * Dates.MICROS_PER_DAY;
        }
        return keys;
    }

    int[] find() {
        int[] edges = new int[block.rowCount()];
        Marks peerStarts = block.chunk().peerStarts();
        int first = block.firstRow();
        for (int index = 0; index < edges.length; index = block.endOfPartition(index)) {
            // NULLs are at one end of the partition. They are in range of each other, and of nothing else.
            int start = block.partitions().starts()[index];
            int end = block.partitions().ends()[index];
            int from = column.isNull(start) ? peerStarts.runEnd(start) : start;
            int to = column.isNull(end - 1) ? peerStarts.runStart(end - 1) : end;
            fill(edges, start, from, isEnd ? from : start);
            fill(edges, to, end, isEnd ? end : to);
            find(from, to, Math.max(from - first, index), Math.min(to - first, edges.length), edges);
        }
        return edges;
    }

    /** Gives one edge to those of the chunk's rows from {@code from} up to {@code to} that are in the block. */
    private void fill(int[] edges, int from, int to, int edge) {
        int end = Math.min(to - block.firstRow(), edges.length);
        for (int index = Math.max(from - block.firstRow(), 0); index < end; index++) {
            edges[index] = edge;
        }
    }

    /** Finds the edges of some of the block's rows, among the chunk's rows from {@code from} up to {@code to}. */
    private void find(int from, int to, int firstIndex, int endIndex, int[] edges) {
        if (firstIndex >= endIndex) {
            return;
        }
        boolean plain = hasPlainTargets(firstIndex, endIndex - 1);
        aim(firstIndex);
        int edge = firstIndex == 0 && from < block.firstRow() ? search(from, to) : from;
        if (plain) {
            merge(edge, to, firstIndex, endIndex, targetLow - keys.words()[firstIndex], edges);
            return;
        }
        for (int index = firstIndex; index < endIndex; index++) {
            aim(index);
            while (edge < to && isBeforeEdge(edge)) {
                edge++;
            }
            // Months can put a later row's target earlier: from 30 March 23:00 and 31 March 01:00 back to 28 February.
            while (edge > from && !isBeforeEdge(edge - 1)) {
                edge--;
            }
            edges[index] = edge;
        }
    }

    /** Whether the targets of the rows between two are all one distance from their keys, and are words as the keys are. */
    private boolean hasPlainTargets(int first, int last) {
        Kind kind = values.type().kind();
        boolean followsCalendar = offset.type().kind() == Kind.INTERVAL
                && (kind == Kind.TIMESTAMP_TZ || offset.interval(0).months() != 0);
        return !kind.isFloating()
                && !values.type().isWide()
                && !followsCalendar
                && !offset.comparesHighs()
                && hasWordTarget(first)
                && hasWordTarget(last);
    }

    /** A target at either end of the words' range may stand for one beyond it. */
    private boolean hasWordTarget(int row) {
        aim(row);
        return Int128.fitsWord(targetHigh, targetLow) && targetLow != Long.MIN_VALUE && targetLow != Long.MAX_VALUE;
    }

    /** Walks the keys and the targets together. Each step moves on in one of them, with no branch on which. */
    private void merge(int firstEdge, int to, int firstIndex, int endIndex, long distance, int[] edges) {
        long flip = direction < 0 ? -1 : 0;
        long[] own = keys.words();
        long ties = isEnd ? 1 : 0;
        int edge = firstEdge;
        int index = firstIndex;
        while (index < endIndex && edge < to) {
            moveWindowTo(edge);
            long[] others = window.words();
            int start = windowStart;
            for (int end = Math.min(to, start + window.count()); index < endIndex && edge < end; ) {
                int before = (others[edge - start] ^ flip) < ((own[index] + distance) ^ flip) + ties ? 1 : 0;
                edges[index] = edge;
                edge += before;
                index += 1 - before;
            }
        }
        Arrays.fill(edges, index, endIndex, to);
    }

    private int search(int from, int to) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            readWindow(middle, 1);
            if (isBeforeEdge(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void moveWindowTo(int row) {
        if (row >= windowStart && row - windowStart < window.count()) {
            return;
        }
        int first = block.firstRow();
        int end = first + block.rowCount();
        if (row >= first && row < end) {
            window = keys;
            windowStart = first;
            return;
        }
        // The row before is looked at next, and then those that follow. Most edges are near the block.
        int distance = row < first ? first - row : row - end;
        int length = Math.min(distance, block.rowCount()) + MIN_WINDOW_ROWS;
        readWindow(Math.max(0, row - MIN_WINDOW_ROWS / 2), length);
    }

    private boolean isBeforeEdge(int row) {
        moveWindowTo(row);
        int index = row - windowStart;
        int order = Int128.compare(window.comparedHigh(index), window.words()[index], targetHigh, targetLow);
        return direction * order < (isEnd ? 1 : 0);
    }

    private void readWindow(int start, int length) {
        SelectionVector rows = SelectionVector.range(start, Math.min(length, column.count() - start));
        window = comparable(column.read(rows, new Vector()), offset.type());
        windowStart = start;
    }

    /** Sets the target to a row's key plus or minus the offset. */
    private void aim(int row) {
        Kind kind = values.type().kind();
        if (kind.isFloating()) {
            aimAt(Doubles.sortable(Double.doubleToRawLongBits(shifted(Double.longBitsToDouble(values.words()[row])))));
        } else if (kind.isDatetime() && offset.type().kind() == Kind.INTERVAL) {
            Zone calendar = kind == Kind.TIMESTAMP_TZ ? zone : null;
            aimAt(Times.addSaturated(
                    keys.words()[row], subtract ? -1 : 1, offset.high(0), offset.words()[0], calendar));
        } else {
            // A time of day takes no notice of months and days.
            long low = kind == Kind.TIME ? Interval.micros(offset.high(0), offset.words()[0]) : offset.words()[0];
            long high = kind == Kind.TIME ? low >> 63 : offset.comparedHigh(0);
            aimAtSum(row, subtract ? ~high + (low == 0 ? 1 : 0) : high, subtract ? -low : low);
        }
    }

    private void aimAt(long word) {
        targetHigh = word >> 63;
        targetLow = word;
    }

    private void aimAtSum(int row, long high, long low) {
        long word = keys.words()[row];
        targetLow = word + low;
        targetHigh = LongMath.saturatedAdd(keys.comparedHigh(row), high + Int128.carry(word, low, targetLow));
    }

    private double shifted(double value) {
        double distance = Double.longBitsToDouble(offset.words()[0]);
        double target = subtract ? value - distance : value + distance;
        if (Double.isNaN(target) && !Double.isNaN(value)) {
            // Infinity less infinity, which in PostgreSQL rules out no number.
            return isEnd == (direction > 0) ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        }
        return target;
    }
}
