/** The database's description of itself: the tables of {@code information_schema}, made from a snapshot when read. */
@NullMarked
package dev.tufa.planner.metadata;

import org.jspecify.annotations.NullMarked;
