/**
 * Tufa's types inside Calcite. {@link dev.tufa.planner.type.Types} maps between the two systems, and
 * {@link dev.tufa.planner.type.Coercion} holds the rules by which values of different types meet.
 */
@NullMarked
package dev.tufa.planner.type;

import org.jspecify.annotations.NullMarked;
