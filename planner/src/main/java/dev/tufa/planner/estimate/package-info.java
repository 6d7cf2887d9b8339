/**
 * Estimates of row counts and costs, from the statistics and samples of stored tables. They choose between plans that
 * give the same answer, and nothing else may depend on them.
 */
@NullMarked
package dev.tufa.planner.estimate;

import org.jspecify.annotations.NullMarked;
