/**
 * Aggregates over ranges of sorted rows, which serve both as window frames and as the groups of holistic aggregates.
 * {@link dev.tufa.exec.span.ChunkReader} gathers whole partitions or groups into vectors, and
 * {@link dev.tufa.exec.span.FrameAggregate} computes a call for all of a chunk's frames at once. One partition or
 * group that does not fit in memory is read from disk in pages.
 */
@NullMarked
package dev.tufa.exec.span;

import org.jspecify.annotations.NullMarked;
