/**
 * Operators and functions, from the syntax tree to the kernels.
 *
 * <p>Each scalar operator is one {@code Rule}, which takes typed operands and returns the expression to run, casts
 * included. The validator asks a rule for a type and the converter for an expression, so the two cannot disagree, and
 * none of Calcite's own coercions or convertlets take part. {@link dev.tufa.planner.function.RexTranslator} then
 * turns the expression into the plain records that a physical plan holds.
 */
@NullMarked
package dev.tufa.planner.function;

import org.jspecify.annotations.NullMarked;
