package dev.tufa.exec.value;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Rounds the times of Java, which have nanoseconds, to the microseconds that Tufa keeps. */
public final class Micros {
    private static final int HALF_A_MICROSECOND = 500;

    private Micros() {}

    /** Rounds a LocalDateTime, Instant or LocalTime, and returns any other value as it is. */
    public static @Nullable Object round(@Nullable Object value) {
        if (value instanceof LocalDateTime time) {
            return round(time);
        } else if (value instanceof Instant instant) {
            return round(instant);
        } else if (value instanceof LocalTime time) {
            LocalTime rounded = round(time.atDate(LocalDate.EPOCH)).toLocalTime();
            return rounded.getHour() < time.getHour() ? LocalTime.MAX : rounded;
        }
        return value;
    }

    /** Leaves the very last second alone, which is out of range anyway. */
    public static LocalDateTime round(LocalDateTime time) {
        return time.isBefore(LocalDateTime.MAX.withNano(0))
                ? time.plusNanos(HALF_A_MICROSECOND).truncatedTo(ChronoUnit.MICROS)
                : time;
    }

    /** Leaves the very last second alone, which is out of range anyway. */
    public static Instant round(Instant instant) {
        return instant.isBefore(Instant.MAX.minusSeconds(1))
                ? instant.plusNanos(HALF_A_MICROSECOND).truncatedTo(ChronoUnit.MICROS)
                : instant;
    }
}
