package dev.tufa.adapter.parquet;

import dev.tufa.adapter.file.FileOptions;
/**
 * The options of {@code read_parquet}.
 *
 * @param binaryAsString whether bytes of no stated type are text, as old writers leave it
 * @param truncateNanoseconds whether a time finer than a microsecond is rounded down, and so is no error
 */
record ReadOptions(boolean binaryAsString, boolean truncateNanoseconds) {
    static final String BINARY_AS_STRING = "binary_as_string";
    static final String TRUNCATE_NANOSECONDS = "truncate_nanoseconds";

    static ReadOptions of(FileOptions options) {
        return new ReadOptions(options.flag(BINARY_AS_STRING, false), options.flag(TRUNCATE_NANOSECONDS, false));
    }
}
