package dev.tufa.exec.plan;

import java.io.Serializable;

/**
 * A pair of alike columns (see {@link Function}) that must be equal, each counted within its own input.
 *
 * @param nullsMatch whether the test is IS NOT DISTINCT FROM
 */
public record JoinKey(int left, int right, boolean nullsMatch) implements Serializable {}
