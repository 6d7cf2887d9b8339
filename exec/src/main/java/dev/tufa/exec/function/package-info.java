/**
 * The kernels of scalar functions, operators and casts. {@link Kernels} finds the one for a call, and {@link Failures}
 * says whether it can raise an error.
 *
 * <p>A kernel reads dense vectors and never raises for a NULL row. It takes its operands' types from the call, not
 * from the vectors, because a free cast hands a vector on unchanged.
 */
@NullMarked
package dev.tufa.exec.function;

import org.jspecify.annotations.NullMarked;
