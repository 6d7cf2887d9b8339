package dev.tufa.adapter.stored;

import org.jspecify.annotations.Nullable;

/**
 * What is known of one column of a table version.
 *
 * @param distinctCount an estimate, within a few percent, that does not count NULL but may count deleted values
 * @param min the least value as a physical cell (a Long or a Double), or null for text, nested values, decimals beyond
 *     64 bits and a column without values
 * @param sorted whether the column is exact words without NULLs that never fall
 * @param averageTextBytes the mean length of the strings that are not NULL, or 0
 */
public record ColumnStatistics(
        long distinctCount,
        long nullCount,
        @Nullable Object min,
        @Nullable Object max,
        boolean sorted,
        double averageTextBytes) {}
