package dev.tufa.exec.type;

/** A type without its parameters. Every fixed-width value is one 64-bit word, so kernels are written once. */
public enum Kind {
    /** The word is 0 or 1. */
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INTEGER,
    BIGINT,
    /** The word is the raw bits of a double that a float holds exactly. */
    REAL,
    /** The word is the raw bits of the double. */
    DOUBLE,
    /** The word is the unscaled value, with a second, high word where it needs more than 64 bits. */
    DECIMAL,
    /** UTF-8 bytes. */
    VARCHAR,
    VARBINARY,
    /** Sixteen bytes. */
    UUID,
    /** The word is days since 1970-01-01. */
    DATE,
    /** The word is microseconds since 1970-01-01 00:00, in no time zone. */
    TIMESTAMP,
    /** The word is microseconds since 1970-01-01 00:00 UTC. */
    TIMESTAMP_TZ,
    /** The word is microseconds since midnight, up to and including 24:00. */
    TIME,
    /** The word is the length in microseconds, with a high word where the fields need one; see {@link Interval}. */
    INTERVAL,
    LIST,
    MAP,
    STRUCT;

    public boolean isInteger() {
        return this == TINYINT || this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    public boolean isFloating() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isNumeric() {
        return isInteger() || isFloating() || this == DECIMAL;
    }

    public boolean isDatetime() {
        return this == DATE || this == TIMESTAMP || this == TIMESTAMP_TZ;
    }

    public boolean isNested() {
        return this == LIST || this == MAP || this == STRUCT;
    }

    /** Whether a vector holds values as strings of bytes, which order as the values do; see {@code PackedOrder}. */
    public boolean isBytes() {
        return this == VARCHAR || this == VARBINARY || this == UUID || isNested();
    }

    /** Whether values are their signed words, and order as those do (a decimal's high words aside). */
    public boolean isExactWord() {
        return !isBytes() && !isFloating() && this != INTERVAL;
    }
}
