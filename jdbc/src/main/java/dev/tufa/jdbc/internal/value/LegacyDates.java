package dev.tufa.jdbc.internal.value;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.expression.LocalInstant;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts between java.time and java.sql values, in a calendar's time zone or else the JVM's. It goes field by field
 * because java.sql values follow the Julian calendar before 1582.
 */
public final class LegacyDates {
    /** The days between these two are missing where java.sql changes calendars. */
    private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 4);

    private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);

    private LegacyDates() {}

    public static Date toDate(Converter at, Object value, @Nullable Calendar calendar) throws SQLException {
        LocalDate date = at.to(LocalDate.class, value);
        checkExists(at, date);
        return calendar == null ? Date.valueOf(date) : new Date(toMillis(date.atStartOfDay(), calendar));
    }

    /** An instant stays the same one, whatever the calendar. */
    public static Timestamp toTimestamp(Converter at, Object value, @Nullable Calendar calendar) throws SQLException {
        if (value instanceof Instant instant) {
            return Timestamp.from(instant);
        }
        LocalDateTime time = at.to(LocalDateTime.class, value);
        checkExists(at, time.toLocalDate());
        return toTimestamp(time, calendar);
    }

    /** Returns the time of day, on 1970-01-01. */
    public static Time toTime(Converter at, Object value, @Nullable Calendar calendar) throws SQLException {
        LocalDateTime time = at.to(LocalTime.class, value).atDate(LocalDate.EPOCH);
        return new Time(toTimestamp(time, calendar).getTime());
    }

    private static void checkExists(Converter at, LocalDate date) throws SQLException {
        if (date.isBefore(FIRST_GREGORIAN_DAY) && date.isAfter(LAST_JULIAN_DAY)) {
            throw at.failure(
                    SqlState.NUMERIC_OUT_OF_RANGE,
                    "java.sql's calendar lacks the day " + date + "; read it as a LocalDate or LocalDateTime");
        }
    }

    private static Timestamp toTimestamp(LocalDateTime time, @Nullable Calendar calendar) {
        if (calendar == null) {
            return Timestamp.valueOf(time);
        }
        Timestamp timestamp = new Timestamp(toMillis(time, calendar));
        timestamp.setNanos(time.get(ChronoField.NANO_OF_SECOND));
        return timestamp;
    }

    private static long toMillis(LocalDateTime time, Calendar calendar) {
        Calendar fields = new GregorianCalendar(calendar.getTimeZone());
        fields.clear();
        fields.set(
                time.getYear(),
                time.getMonthValue() - 1,
                time.getDayOfMonth(),
                time.getHour(),
                time.getMinute(),
                time.getSecond());
        return fields.getTimeInMillis();
    }

    /** Returns what a bound date, time or timestamp stands for. */
    @SuppressWarnings("JavaUtilDate")
    public static Object toLogical(java.util.Date value, @Nullable Calendar calendar) {
        LocalDateTime local = toLocal(value, calendar);
        if (value instanceof Date) {
            return local.toLocalDate();
        }
        return value instanceof Time ? local.toLocalTime() : new LocalInstant(local, value.toInstant());
    }

    /** Returns the time that it is at an instant. */
    @SuppressWarnings("JavaUtilDate")
    public static LocalDateTime toLocal(java.util.Date value, @Nullable Calendar calendar) {
        Calendar fields = new GregorianCalendar(calendar == null ? TimeZone.getDefault() : calendar.getTimeZone());
        fields.setTime(value);
        int yearOfEra = fields.get(Calendar.YEAR);
        LocalDateTime firstOfMonth = LocalDateTime.of(
                fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - yearOfEra : yearOfEra,
                fields.get(Calendar.MONTH) + 1,
                1,
                fields.get(Calendar.HOUR_OF_DAY),
                fields.get(Calendar.MINUTE),
                fields.get(Calendar.SECOND),
                value instanceof Timestamp exact ? exact.getNanos() : fields.get(Calendar.MILLISECOND) * 1_000_000);
        // The Julian calendar has leap days that ours lacks, such as 1500-02-29; they become 1 March.
        return firstOfMonth.plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1L);
    }
}
