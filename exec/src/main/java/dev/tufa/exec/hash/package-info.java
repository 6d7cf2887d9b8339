/** The hash table that numbers distinct keys, for grouping and for joins whose keys cannot index an array. */
@NullMarked
package dev.tufa.exec.hash;

import org.jspecify.annotations.NullMarked;
