package dev.tufa.exec.value;

/**
 * The proleptic Gregorian calendar in integer arithmetic. A <em>day</em> counts from 1970-01-01; a <em>civil</em> date
 * is a year, month and day of the month packed in an int.
 */
public final class Dates {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;
    public static final int MAX_YEAR = 99_999;
    public static final long MIN_DAY = day(1, 1, 1);
    public static final long MAX_DAY = day(MAX_YEAR, 12, 31);

    // Counting from 0000-03-01 puts each leap day at the end of a year.
    private static final int DAYS_BEFORE_EPOCH = 719_468;
    private static final int DAYS_PER_400_YEARS = 146_097;
    private static final int DAYS_PER_4_YEARS = 1461;

    private Dates() {}

    /** Returns the day of a valid date in year 1 or later. */
    public static long day(int year, int month, int dayOfMonth) {
        long marchYear = month <= 2 ? year - 1 : year;
        int marchMonth = month <= 2 ? month + 9 : month - 3;
        long daysBeforeYear = marchYear * 365 + marchYear / 4 - marchYear / 100 + marchYear / 400;
        return daysBeforeYear + (153 * marchMonth + 2) / 5 + dayOfMonth - 1 - DAYS_BEFORE_EPOCH;
    }

    /** Returns the civil date of a day. A day out of range gives a meaningless result, never an error. */
    public static int civil(long day) {
        int quarterDays = 4 * ((int) day + DAYS_BEFORE_EPOCH) + 3;
        int century = quarterDays / DAYS_PER_400_YEARS;
        int quarterDaysOfCentury = (quarterDays % DAYS_PER_400_YEARS) | 3;
        int marchYear = 100 * century + quarterDaysOfCentury / DAYS_PER_4_YEARS;
        int marchDay = (quarterDaysOfCentury % DAYS_PER_4_YEARS) >> 2;
        int marchMonth = (5 * marchDay + 2) / 153;
        int dayOfMonth = marchDay - (153 * marchMonth + 2) / 5 + 1;
        int nextYear = (9 - marchMonth) >>> 31;
        return ((marchYear + nextYear) << 9) | ((marchMonth + 3 - 12 * nextYear) << 5) | dayOfMonth;
    }

    public static int year(int civil) {
        return civil >> 9;
    }

    public static int month(int civil) {
        return (civil >> 5) & 15;
    }

    public static int dayOfMonth(int civil) {
        return civil & 31;
    }

    public static int lengthOfMonth(int year, int month) {
        if (month == 2) {
            return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
        }
        return 30 + ((month + (month >> 3)) & 1);
    }

    /** Returns 0 for Monday, up to 6 for Sunday. */
    public static int daysSinceMonday(long day) {
        return Math.floorMod(day + 3, 7);
    }

    public static long dayOf(long epochMicros) {
        return Math.floorDiv(epochMicros, MICROS_PER_DAY);
    }

    public static long timeOf(long epochMicros) {
        return Math.floorMod(epochMicros, MICROS_PER_DAY);
    }
}
