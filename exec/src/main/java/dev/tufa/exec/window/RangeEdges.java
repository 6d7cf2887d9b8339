package dev.tufa.exec.window;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Times;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Doubles;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.Zone;

/**
 * Finds one end of each row's RANGE frame, at an offset from the row's key. Keys and targets are compared as 128-bit
 * integers, so a target beyond the key's type is no error: it just lies beyond every row.
 */
final class RangeEdges {

    private final Chunk chunk;
    private final Vector values;
    private final Vector keys;
    private final Vector offset;
    private final boolean isEnd;
    private final int direction;
    private final boolean subtract;
    private final Zone zone;
    private long targetHigh;
    private long targetLow;

    RangeEdges(Chunk chunk, SortKey key, Vector offset, boolean following, boolean isEnd, Zone zone) {
        this.zone = zone;
        this.chunk = chunk;
        this.values = chunk.column(key.column());
        this.keys = comparable(values, offset.type());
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
        int[] edges = (isEnd ? chunk.peers().ends() : chunk.peers().starts()).clone();
        int[] peerStarts = chunk.peers().starts();
        int[] peerEnds = chunk.peers().ends();
        int[] partitionEnds = chunk.partitions().ends();
        for (int start = 0; start < edges.length; start = partitionEnds[start]) {
            // NULLs are at one end of the partition. They are in range of each other, and of nothing else.
            int end = partitionEnds[start];
            int from = values.isNull(start) ? peerEnds[start] : start;
            int to = values.isNull(end - 1) ? peerStarts[end - 1] : end;
            find(from, to, edges);
        }
        return edges;
    }

    private void find(int from, int to, int[] edges) {
        int edge = from;
        for (int row = from; row < to; row++) {
            aim(row);
            while (edge < to && isBeforeEdge(edge)) {
                edge++;
            }
            // Months can put a later row's target earlier: from 30 March 23:00 and 31 March 01:00 back to 28 February.
            while (edge > from && !isBeforeEdge(edge - 1)) {
                edge--;
            }
            edges[row] = edge;
        }
    }

    private boolean isBeforeEdge(int row) {
        int order = direction * Int128.compare(keys.comparedHigh(row), keys.words()[row], targetHigh, targetLow);
        return order < (isEnd ? 1 : 0);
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
