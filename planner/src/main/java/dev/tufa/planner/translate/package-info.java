/** Turns Calcite's relational expressions into the logical algebra, with a join for each subquery. */
@NullMarked
package dev.tufa.planner.translate;

import org.jspecify.annotations.NullMarked;
