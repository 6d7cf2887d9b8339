/**
 * Joins. {@link dev.tufa.exec.join.BuildSink}s gather the right input into a {@link dev.tufa.exec.join.JoinTable},
 * which is immutable once built, and a {@link dev.tufa.exec.join.Probe} streams the left input past it. A join without
 * keys is the same thing with one chain of all rows. If the right input does not fit, both inputs are partitioned by
 * hash and joined a part at a time, and a part that hashing cannot divide goes to {@link dev.tufa.exec.join.BlockJoin}.
 * Inputs that are both in the order of the key need no table: see {@link dev.tufa.exec.join.LookupJoin}.
 */
@NullMarked
package dev.tufa.exec.join;

import org.jspecify.annotations.NullMarked;
