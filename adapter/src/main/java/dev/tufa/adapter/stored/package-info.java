/**
 * Tables in memory. A {@link dev.tufa.adapter.stored.StoredTable} is one immutable version: a list of segments, each
 * with one chunk for every column and a bitmap of its deleted rows. A {@link dev.tufa.adapter.stored.Write} builds
 * segments in a query's workers and derives the next version, which shares all unchanged chunks with the last.
 *
 * <p>Holds run downwards: version, segment list, segment, chunk. Each level has an {@link dev.tufa.exec.memory.Owner},
 * so one pin keeps everything below it, and a chunk's buffers and reserved bytes go with its last user.
 */
@NullMarked
package dev.tufa.adapter.stored;

import org.jspecify.annotations.NullMarked;
