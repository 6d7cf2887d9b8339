/**
 * Functions that give many rows: series and UNNEST. A {@link Sequence} yields one function's values for one input row,
 * and {@link Zipper} streams those of several side by side.
 */
@NullMarked
package dev.tufa.exec.generate;

import org.jspecify.annotations.NullMarked;
