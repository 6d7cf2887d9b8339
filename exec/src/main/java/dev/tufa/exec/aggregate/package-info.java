/**
 * Grouping. Each worker fills its own {@link dev.tufa.exec.aggregate.GroupTable}. Small tables are merged directly;
 * large ones overflow as partial states into runs ordered by hash, or, when memory is short, into partitions that
 * spill. Both are merged in parallel. Input that is clustered on a key streams instead.
 */
@NullMarked
package dev.tufa.exec.aggregate;

import org.jspecify.annotations.NullMarked;
