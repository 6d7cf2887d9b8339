/**
 * Window functions. {@link dev.tufa.exec.window.Windows} sorts by the partition and order keys. Each worker then cuts
 * its stretch of the sorted rows into {@link dev.tufa.exec.window.Chunk}s of whole partitions, and computes each call
 * for a whole chunk at once, so tiny partitions cost no more for each row than large ones. A partition must fit in
 * memory; the input as a whole need not.
 */
@NullMarked
package dev.tufa.exec.window;

import org.jspecify.annotations.NullMarked;
