/**
 * Writes random tables and queries from a seed. Every query has exactly one right answer, raises no error, and means
 * the same in Tufa, DuckDB and PostgreSQL, so that results can be compared with no tolerance.
 *
 * <p>{@link dev.tufa.sqllogictest.generator.Table} makes the data and {@link dev.tufa.sqllogictest.generator.Queries}
 * the queries. To cover a new function or operator, add a line to {@code Forms}.
 */
@NullMarked
package dev.tufa.sqllogictest.generator;

import org.jspecify.annotations.NullMarked;
