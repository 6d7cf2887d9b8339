/**
 * SQL text to a {@link dev.tufa.planner.parse.Statement}, whose queries are Calcite syntax trees. The grammar is
 * generated from {@code src/main/codegen}.
 */
@NullMarked
package dev.tufa.planner.parse;

import org.jspecify.annotations.NullMarked;
