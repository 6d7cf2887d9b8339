/** Errors that say where in the SQL text they arose. */
@NullMarked
package dev.tufa.planner.error;

import org.jspecify.annotations.NullMarked;
