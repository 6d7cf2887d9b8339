package dev.tufa.adapter.text;

/** How a column spells what can be spelt in more than one way. */
public enum Spelling {
    /** A decimal point, and dates that start with the year or name the month. */
    PLAIN,
    /** {@code 1,234.5} */
    GROUPING_COMMA,
    /** {@code 1.234,5} */
    DECIMAL_COMMA,
    DAY_FIRST,
    MONTH_FIRST,
    /** As {@code dateformat} or {@code timestampformat} says. */
    FORMAT,
    /** Bytes as DuckDB writes them, in which {@code \x00ab} is a zero and two letters. */
    HEX_ESCAPES,
    /** The column has no values. */
    EMPTY,
    /** All its values can be read in two ways, so reading them is an error. */
    AMBIGUOUS
}
