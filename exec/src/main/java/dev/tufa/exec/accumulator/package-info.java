/**
 * Aggregate functions over numbered groups. {@link dev.tufa.exec.accumulator.Aggregates} breaks calls into a few
 * shared accumulators (counts, sums, picks, moments). Their states are written as columns and merged from columns, the
 * one path that threads, spilling and window frames all use.
 */
@NullMarked
package dev.tufa.exec.accumulator;

import org.jspecify.annotations.NullMarked;
