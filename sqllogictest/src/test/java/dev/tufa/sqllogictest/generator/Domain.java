package dev.tufa.sqllogictest.generator;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** A type, and a set of its values that is narrow enough for the forms which take it never to fail or round. */
enum Domain {
    /** Small enough to add and multiply. */
    INT("INTEGER", "0 1 2 3 1 2 4 5 -1 -2 7 100 127 128 -129 255 256 32767 32768 -32769 65536"),
    /** Compared and summed, but never multiplied. */
    BIG(
            "BIGINT",
            "0 1 2 -1 3 2147483647 2147483648 -2147483648 -2147483649 4294967296 9007199254740993"
                    + " 9223372036854775807 9223372036854775806 -9223372036854775807 -9223372036854775808"),
    DECIMAL("DECIMAL(9,2)", "0 1 2 1.5 2.5 -0.5 -1.5 0.01 -0.01 1.27 1.28 327.68 99.99 -99.95 9999.99"),
    /** Values on both sides of 64 bits. */
    WIDE(
            "DECIMAL(30,4)",
            "0 1 2 1.5 -0.0001 922337203685477.5807 922337203685477.5808 -922337203685477.5809 1844674407370955.1616"
                    + " 9223372036854775807 99999999999999999999999.9999 -99999999999999999999999.9999"),
    /** Small multiples of a quarter, whose sum is the same in any order. */
    QUARTERS("DOUBLE", "0 1 2 -1 0.25 0.5 1.5 2.5 -2.5 -0.75 100.25 -4096"),
    /** Never summed. */
    DOUBLE("DOUBLE", "0 -0.0 1 2 0.1 -0.1 1.5 1e300 -1e300 1e-300 9007199254740992 NaN Infinity -Infinity"),
    TEXT(
            "VARCHAR",
            "a b ab abc A B  1 12 a_c 100% é éa Ж 日本 日本語 😀 a😀b ～ it''s a\u00a0b abcdefg abcdefgh abcdefghi"
                    + " abcdefghijklmnop abcdefghijklmnopq abcdefghijklmnopr"),
    DATE(
            "DATE",
            "1970-01-01 1969-12-31 2000-02-29 2024-01-31 2024-02-29 2024-03-01 2023-12-31 2021-01-03 1582-10-10"
                    + " 1900-03-01 1200-01-01 9000-12-31"),
    TIMESTAMP(
            "TIMESTAMP",
            "1970-01-01T00:00:00 1969-12-31T23:59:59.999999 2024-02-29T00:00:00 2024-02-29T12:30:45.000001"
                    + " 2024-01-31T23:59:59.5 2023-12-31T01:02:03 1600-06-15T06:00:00.25 9000-12-31T23:59:59.999999"),
    TIME("TIME", "00:00:00 12:00:00 12:00:00.000001 01:02:03.5 23:59:59.999999"),
    UUID(
            "UUID",
            "00000000-0000-0000-0000-000000000000 ffffffff-ffff-ffff-ffff-ffffffffffff"
                    + " 7fffffff-0000-0000-8000-000000000001 80000000-0000-0000-7fff-000000000001"),
    /** Around the changes of the clocks in New York, which is the zone of every connection. */
    ZONED(
            "TIMESTAMPTZ",
            "2024-03-09T07:30:00Z 2024-03-10T06:59:59.999999Z 2024-03-10T07:00:00Z 2024-11-02T12:30:00Z"
                    + " 2024-11-03T05:30:00Z 2024-11-03T06:30:00Z 1970-01-01T00:00:00Z 2024-03-01T04:59:59.5Z"),
    BYTES("BYTEA", "a ab  \\x00 \\xff \\x80 \\x7f abcdefgh abcdefghi"),
    ROW(Domain.ROW_TYPE, "1,'a' 1,'b' 2,'' NULL,'a' 1,NULL -1,'é' 256,'abcdefghi'"),
    MAP(Domain.MAP_TYPE, "'a':1 'a':2 'b':1 'a':1,'b':2 'b':2,'a':1 'a':NULL 'é':-1,'':0"),
    ARRAY("INTEGER[]", "1 1,2  0 2,1 -1 1,NULL NULL 1,2,3 256,0 1,2,3,4,5,6,7,8"),
    BOOL("BOOLEAN", "true false");

    static final String ROW_TYPE = "STRUCT(x INTEGER, y VARCHAR)";
    static final String MAP_TYPE = "MAP(VARCHAR, INTEGER)";

    private final String type;
    private final ImmutableList<String> values;

    Domain(String type, String values) {
        this.type = type;
        this.values = ImmutableList.copyOf(values.split(" ", -1));
    }

    /** Favours integers, so that joins and filters often match. */
    static Domain any(Dice dice) {
        return dice.oneIn(3) ? INT : dice.pick(List.of(values()));
    }

    /** Mostly this domain, and sometimes one whose values convert to it exactly. */
    Domain orNarrower(Dice dice) {
        if (!dice.oneIn(3)) {
            return this;
        }
        return switch (this) {
            case BIG, DECIMAL, QUARTERS -> INT;
            case WIDE -> dice.pick(List.of(INT, BIG, DECIMAL));
            case DOUBLE -> QUARTERS;
            case TIMESTAMP -> DATE;
            case INT, TEXT, DATE, TIME, ZONED, UUID, BYTES, ROW, MAP, ARRAY, BOOL -> this;
        };
    }

    String type() {
        return type;
    }

    /** A literal of one of the first {@code variety} values. */
    String literal(Dice dice, int variety) {
        String value = values.get(dice.below(Math.min(variety, values.size())));
        return switch (this) {
            case INT -> value.startsWith("-") ? "(" + value + ")" : value;
            case BOOL -> value;
            case TEXT -> "'" + value + "'";
            case DATE -> "DATE '" + value + "'";
            case TIMESTAMP -> "TIMESTAMP '" + value.replace('T', ' ') + "'";
            case ARRAY -> "CAST(ARRAY[" + value + "] AS " + type + ")";
            case ROW -> "CAST(ROW(" + value + ") AS " + type + ")";
            case MAP -> "CAST(MAP {" + value + "} AS " + type + ")";
            case BIG, DECIMAL, WIDE, QUARTERS, DOUBLE, TIME, ZONED, UUID, BYTES ->
                "CAST('" + value + "' AS " + type + ")";
        };
    }

    String literal(Dice dice) {
        return literal(dice, dice.oneIn(2) ? 6 : values.size());
    }

    /** Has a type, because engines differ in the one that they give to a bare NULL. */
    String nullLiteral() {
        return "CAST(NULL AS " + type + ")";
    }
}
