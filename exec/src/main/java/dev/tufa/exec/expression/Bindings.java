package dev.tufa.exec.expression;

import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What expressions know of the statement that they run in.
 *
 * @param parameters logical values, each of the type that the plan gives its parameter
 * @param start when the statement began, in the connection's time zone
 */
public record Bindings(List<@Nullable Object> parameters, LocalDateTime start) {}
