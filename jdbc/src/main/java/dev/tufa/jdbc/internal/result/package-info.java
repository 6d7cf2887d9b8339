/** A running query's rows, as a result set, a stream of batches or an Arrow reader. */
@NullMarked
package dev.tufa.jdbc.internal.result;

import org.jspecify.annotations.NullMarked;
