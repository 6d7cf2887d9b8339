/**
 * Syntax trees to relational algebra. {@link dev.tufa.planner.bind.Binder} runs Calcite's validator and converter
 * against one snapshot of the catalog, overriding them wherever they depart from PostgreSQL.
 */
@NullMarked
package dev.tufa.planner.bind;

import org.jspecify.annotations.NullMarked;
