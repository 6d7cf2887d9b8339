/**
 * Rewrites that need no statistics. An expression that can fail is never evaluated on a row that an earlier conjunct or
 * a join would have removed, and a volatile one is never copied.
 */
@NullMarked
package dev.tufa.planner.rewrite;

import org.jspecify.annotations.NullMarked;
