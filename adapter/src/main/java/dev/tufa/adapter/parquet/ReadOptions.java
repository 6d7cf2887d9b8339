package dev.tufa.adapter.parquet;

import dev.tufa.adapter.file.FileOptions;

/**
 * The options of {@code read_parquet}.
 *
 * @param binaryAsString whether bytes of no stated type are text, as old writers leave it
 * @param truncateTimes whether a time finer than a microsecond is rounded down, and so is no error
 */
record ReadOptions(boolean binaryAsString, boolean truncateTimes) {
    static final String BINARY_AS_STRING = "binary_as_string";
    static final String TRUNCATE_TIMES = "truncate_times";

    static ReadOptions of(FileOptions options) {
        return new ReadOptions(options.flag(BINARY_AS_STRING, false), options.flag(TRUNCATE_TIMES, false));
    }
}
