package dev.tufa.exec.expression;

import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDateTime;

/**
 * A bound value that is both a local time and an instant, as a JDBC timestamp is. It is a TIMESTAMP, but becomes a
 * TIMESTAMP WITH TIME ZONE without passing through the connection's zone.
 */
public record LocalInstant(LocalDateTime local, Instant instant) implements Serializable {}
