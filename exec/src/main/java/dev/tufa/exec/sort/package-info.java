/**
 * Sorting and top-N. Rows that tie keep their input order, whatever the number of threads and whether or not they
 * spill.
 *
 * <p>Workers copy rows into {@link dev.tufa.exec.sort.Page}s, where they stay while 64-bit entries are sorted. An entry holds
 * the next bits of a row's {@link dev.tufa.exec.sort.NormalisedKey} above the row's id. {@link
 * dev.tufa.exec.sort.SampleSort} deals entries into cache-sized buckets, and {@link dev.tufa.exec.sort.RadixSort} sorts
 * each, refilling the entries that tie with further bits. When memory is refused, each worker writes what it holds as a
 * sorted run, and {@link dev.tufa.exec.sort.RunMerger} merges the runs.
 */
@NullMarked
package dev.tufa.exec.sort;

import org.jspecify.annotations.NullMarked;
