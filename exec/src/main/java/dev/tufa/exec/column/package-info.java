/**
 * Columns and batches: both the public API and what operators run on.
 *
 * <p>A {@link dev.tufa.exec.column.Backend} builds every column that is kept. Inside a pipeline a batch may also hold
 * a {@link dev.tufa.exec.column.Vector} (worker scratch) or a {@link dev.tufa.exec.column.LazyColumn}; both are
 * borrowed, so whatever keeps rows copies them. Kernels read the selected rows of any column into a dense vector.
 * A <em>row</em> is logical and a <em>position</em> is physical.
 */
@NullMarked
package dev.tufa.exec.column;

import org.jspecify.annotations.NullMarked;
