/**
 * The algebra that the optimiser rewrites. Every column has an id that is unique in its query, and expressions and
 * calls name columns by id. So a predicate moves without renumbering, no operator is needed to drop or reorder columns,
 * and a reference to an outer query is simply an id that no input supplies.
 */
@NullMarked
package dev.tufa.planner.logical;

import org.jspecify.annotations.NullMarked;
