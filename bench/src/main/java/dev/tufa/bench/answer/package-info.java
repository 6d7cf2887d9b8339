/** Decides whether two engines gave the same answer, allowing only the differences that SQL leaves open. */
@NullMarked
package dev.tufa.bench.answer;

import org.jspecify.annotations.NullMarked;
