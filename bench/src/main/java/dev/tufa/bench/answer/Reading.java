package dev.tufa.bench.answer;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** What is kept of a result. Every cell is read in any case. */
public enum Reading {
    ROWS,
    /** One row: the count and a hash of the rows, in any order. For large results of integers and text. */
    DIGEST,
    /** The same, with a hash that depends on the order. */
    ORDERED_DIGEST;

    private static final long ODD_FACTOR = 0x9E3779B97F4A7C15L;

    /** Reads {@code result} to its end. */
    public Answer read(ResultSet result) throws SQLException {
        if (this == ROWS) {
            return Answer.read(result);
        }
        boolean[] text = new boolean[result.getMetaData().getColumnCount()];
        for (int column = 0; column < text.length; column++) {
            text[column] = result.getMetaData().getColumnType(column + 1) == Types.VARCHAR;
        }
        long count = 0;
        long digest = 0;
        while (result.next()) {
            long hash = this == ORDERED_DIGEST ? count : 0;
            for (int column = 0; column < text.length; column++) {
                long cell = text[column] ? Objects.hashCode(result.getString(column + 1)) : result.getLong(column + 1);
                hash = Long.rotateLeft(hash * ODD_FACTOR + cell, 32) * ODD_FACTOR;
            }
            digest += hash;
            count++;
        }
        return new Answer(List.of("rows", "digest"), List.of(Arrays.asList(count, digest)));
    }
}
