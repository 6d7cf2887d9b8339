/**
 * Races Tufa against DuckDB in one JVM. {@link dev.tufa.bench.Bench} is the command line; a {@code Race} loads one suite
 * into every engine and runs its queries in turn; a {@code Report} prints the outcome. A time counts only if the answer
 * that came with it agrees with DuckDB's.
 */
@NullMarked
package dev.tufa.bench;

import org.jspecify.annotations.NullMarked;
