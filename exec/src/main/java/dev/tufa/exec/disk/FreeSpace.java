package dev.tufa.exec.disk;

import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Hands out ranges of a file, reusing those that were given back. Thread-safe. */
public final class FreeSpace {
    private record Gap(long offset, long length) {}

    private final NavigableMap<Long, Gap> byOffset = new TreeMap<>();
    private final NavigableSet<Gap> byLength =
            new TreeSet<>(Comparator.comparingLong(Gap::length).thenComparingLong(Gap::offset));
    private long end;

    public synchronized boolean isUnused() {
        return end == 0;
    }

    /** Whether a range can be taken without the file growing beyond {@code mostBytes}. */
    public synchronized boolean hasRoom(int length, long mostBytes) {
        return end + length <= mostBytes || byLength.ceiling(new Gap(0, length)) != null;
    }

    /** Returns the offset of a new range, in the smallest gap that holds it or else at the end. */
    public synchronized long take(int length) {
        Gap gap = byLength.ceiling(new Gap(0, length));
        if (gap == null) {
            end += length;
            return end - length;
        }
        remove(gap);
        if (gap.length() > length) {
            add(new Gap(gap.offset() + length, gap.length() - length));
        }
        return gap.offset();
    }

    public synchronized void give(long offset, int length) {
        long from = offset;
        long to = offset + length;
        Map.Entry<Long, Gap> before = byOffset.lowerEntry(offset);
        if (before != null && before.getKey() + before.getValue().length() == from) {
            from = before.getKey();
            remove(before.getValue());
        }
        Gap after = byOffset.get(to);
        if (after != null) {
            to += after.length();
            remove(after);
        }
        if (to == end) {
            end = from;
        } else {
            add(new Gap(from, to - from));
        }
    }

    private void add(Gap gap) {
        byOffset.put(gap.offset(), gap);
        byLength.add(gap);
    }

    private void remove(Gap gap) {
        byOffset.remove(gap.offset());
        byLength.remove(gap);
    }
}
