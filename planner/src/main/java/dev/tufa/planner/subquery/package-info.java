/**
 * Turns dependent joins into ordinary ones. {@link dev.tufa.planner.subquery.PullUp} takes the common shapes cheaply,
 * and {@link dev.tufa.planner.subquery.DomainPushdown} takes everything that is left.
 */
@NullMarked
package dev.tufa.planner.subquery;

import org.jspecify.annotations.NullMarked;
