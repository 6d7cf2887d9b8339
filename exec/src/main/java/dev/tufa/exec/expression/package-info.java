/**
 * Compiles {@link dev.tufa.exec.plan.Expr} trees to per-worker evaluators and filters.
 *
 * <p>An expression is first interned as a {@code Term}, so that equal parts are one object. A {@code Program} turns
 * terms into a list of steps, each of which fills one dense vector. An operand that only some rows may reach gets a
 * {@code Branch}: a program of its own, run on just those rows, which is why a row that is ruled out never raises.
 */
@NullMarked
package dev.tufa.exec.expression;

import org.jspecify.annotations.NullMarked;
