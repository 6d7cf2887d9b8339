/**
 * Grouping. Each worker fills its own {@link dev.tufa.exec.aggregate.GroupTable}. Small tables are merged directly;
 * large ones overflow as partial states into hash partitions, which are merged in parallel and are also what spills.
 * Input that is clustered on a key streams instead.
 */
@NullMarked
package dev.tufa.exec.aggregate;

import org.jspecify.annotations.NullMarked;
