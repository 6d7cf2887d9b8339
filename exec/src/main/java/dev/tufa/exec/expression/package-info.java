/** Compiles {@link dev.tufa.exec.plan.Expr} trees to per-worker evaluators and filters. */
@NullMarked
package dev.tufa.exec.expression;

import org.jspecify.annotations.NullMarked;
