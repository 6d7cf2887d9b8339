/**
 * The choices that rest on estimates: the order of joins, the side that each one builds, and grouping below a join.
 * {@link dev.tufa.planner.order.JoinGraph} takes a tree of joins apart, {@link dev.tufa.planner.order.JoinSearch}
 * tries orders, and {@link dev.tufa.planner.order.Joiner} costs each step.
 */
@NullMarked
package dev.tufa.planner.order;

import org.jspecify.annotations.NullMarked;
