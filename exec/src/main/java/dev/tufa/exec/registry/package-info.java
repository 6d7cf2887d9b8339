/**
 * Scalar functions that plans call by name. A {@link FunctionSet} declares each {@link Overload} once, with its types,
 * effects and code, and the {@link Registry} finds the sets as services when a query first names such a function.
 */
@NullMarked
package dev.tufa.exec.registry;

import org.jspecify.annotations.NullMarked;
