/** The contenders. Both are reached through plain JDBC, with the same SQL and the same code to read results. */
@NullMarked
package dev.tufa.bench.engine;

import org.jspecify.annotations.NullMarked;
