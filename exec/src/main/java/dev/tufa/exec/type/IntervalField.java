package dev.tufa.exec.type;

import java.util.List;

/** The fields to which an interval can be cut, from the smallest. An INTERVAL's precision is the ordinal of one. */
public enum IntervalField {
    MICROSECOND(0, 1),
    MILLISECOND(0, 1000),
    SECOND(0, 1_000_000),
    MINUTE(0, 60_000_000),
    HOUR(0, 3_600_000_000L),
    DAY(0, 0),
    MONTH(1, 0),
    QUARTER(3, 0),
    YEAR(12, 0),
    DECADE(120, 0),
    CENTURY(1200, 0),
    MILLENNIUM(12_000, 0);

    private final int months;
    private final long micros;

    IntervalField(int months, long micros) {
        this.months = months;
        this.micros = micros;
    }

    /** Returns the smallest field that values of an INTERVAL type keep. */
    public static IntervalField lastOf(Type type) {
        return values()[type.precision()];
    }

    /** Returns the INTERVAL type that ends in this field. */
    @SuppressWarnings("EnumOrdinal")
    public Type type() {
        return new Type(Kind.INTERVAL, ordinal(), 0, true, List.of());
    }

    /** Returns what is left of an interval's months when it is cut to this field. */
    public long cutMonths(long count) {
        return months == 0 ? count : count - count % months;
    }

    public long cutDays(long count) {
        return months == 0 ? count : 0;
    }

    public long cutMicros(long count) {
        return micros == 0 ? 0 : count - count % micros;
    }
}
