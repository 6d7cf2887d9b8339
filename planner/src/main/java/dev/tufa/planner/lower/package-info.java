/** Turns the logical algebra into the physical plan, in which columns are named by their position. */
@NullMarked
package dev.tufa.planner.lower;

import org.jspecify.annotations.NullMarked;
