/**
 * Window functions. {@link dev.tufa.exec.window.Windows} sorts by the partition and order keys. Calls are computed for a
 * {@link dev.tufa.exec.window.Block} of rows at once, so tiny partitions cost no more for each row than large ones. If
 * the sort is in memory, all workers take blocks of one {@link dev.tufa.exec.window.SharedChunk}. Otherwise each cuts its
 * stretch of the sorted rows into {@link dev.tufa.exec.window.Chunk}s of whole partitions, which may go to disk.
 */
@NullMarked
package dev.tufa.exec.window;

import org.jspecify.annotations.NullMarked;
