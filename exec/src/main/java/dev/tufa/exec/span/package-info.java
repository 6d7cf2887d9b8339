/**
 * Aggregates over ranges of sorted rows, which serve both as window frames and as the groups of holistic aggregates.
 * {@link dev.tufa.exec.span.ChunkReader} gathers whole partitions or groups into vectors, and
 * {@link dev.tufa.exec.span.FrameAggregates} computes a call for all of a chunk's frames at once. One partition or
 * group must fit in memory; the input as a whole need not.
 */
@NullMarked
package dev.tufa.exec.span;

import org.jspecify.annotations.NullMarked;
