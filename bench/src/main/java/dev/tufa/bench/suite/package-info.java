/** What is raced: each {@link dev.tufa.bench.suite.Suite} has tables, a generator of their rows, and queries. */
@NullMarked
package dev.tufa.bench.suite;

import org.jspecify.annotations.NullMarked;
