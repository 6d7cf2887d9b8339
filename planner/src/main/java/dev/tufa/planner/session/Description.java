package dev.tufa.planner.session;

import dev.tufa.exec.type.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a statement before it runs.
 *
 * @param schema the result's columns, or null if it has none or they cannot be told without the parameters' values;
 *     the values may also change a column's type
 */
public record Description(
        int parameterCount, boolean returnsRows, @Nullable Schema schema) {}
