package dev.tufa.exec.value;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A time zone that converts between instants and local times, both in microseconds. It remembers the stretch between
 * two changes of offset that it last met, so most conversions are an addition. Not thread-safe.
 */
public final class Zone {
    private ZoneRules rules;
    private byte @Nullable [] name;
    private long offset;
    /** The instants from which, and up to which, {@link #offset} holds. */
    private long from;

    private long to;

    public Zone(ZoneId id) {
        rules = id.getRules();
    }

    public static Zone utc() {
        return new Zone(ZoneOffset.UTC);
    }

    /** Becomes the zone that some text names; see {@link ZoneNames#find}. */
    public void select(byte[] bytes, int start, int end) {
        if (name == null || !Arrays.equals(name, 0, name.length, bytes, start, end)) {
            rules = ZoneNames.find(Utf8.decode(bytes, start, end)).getRules();
            name = Arrays.copyOfRange(bytes, start, end);
            to = from;
        }
    }

    public long toLocal(long instant) {
        if (instant < from || instant >= to) {
            moveTo(instant);
        }
        return instant + offset;
    }

    /** As in PostgreSQL, a time that the clocks skip or repeat is read as the later of its two possible instants. */
    public long toInstant(long local) {
        long guess = local - offset;
        if (guess - 2 * Dates.MICROS_PER_DAY >= from && guess + 2 * Dates.MICROS_PER_DAY < to) {
            return guess;
        }
        LocalDateTime time = LocalDateTime.ofEpochSecond(seconds(local), 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = rules.getTransition(time);
        ZoneOffset chosen = change != null && change.isOverlap() ? change.getOffsetAfter() : rules.getOffset(time);
        long instant = local - chosen.getTotalSeconds() * Dates.MICROS_PER_SECOND;
        moveTo(instant);
        return instant;
    }

    private void moveTo(long instant) {
        Instant second = Instant.ofEpochSecond(seconds(instant));
        ZoneOffsetTransition last = rules.previousTransition(second.plusSeconds(1));
        ZoneOffsetTransition next = rules.nextTransition(second);
        offset = rules.getOffset(second).getTotalSeconds() * Dates.MICROS_PER_SECOND;
        from = last == null ? Long.MIN_VALUE : last.toEpochSecond() * Dates.MICROS_PER_SECOND;
        to = next == null ? Long.MAX_VALUE : next.toEpochSecond() * Dates.MICROS_PER_SECOND;
    }

    private static long seconds(long micros) {
        return Math.floorDiv(micros, Dates.MICROS_PER_SECOND);
    }
}
