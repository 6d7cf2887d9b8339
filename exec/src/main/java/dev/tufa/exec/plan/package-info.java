/**
 * The physical plan, as immutable records. A plan holds no code and no open resource, and survives a round trip through
 * bytes. Columns are named by their index in the input. Execution never relies on a type's nullability.
 */
@NullMarked
package dev.tufa.exec.plan;

import org.jspecify.annotations.NullMarked;
