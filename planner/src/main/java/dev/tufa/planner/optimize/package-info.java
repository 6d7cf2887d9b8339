/** The optimiser's entry point, which runs its passes in order. */
@NullMarked
package dev.tufa.planner.optimize;

import org.jspecify.annotations.NullMarked;
