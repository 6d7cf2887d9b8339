package dev.tufa.sqllogictest;

import java.util.List;

/**
 * What came of running a script.
 *
 * @param records how many records were run
 * @param queries how many of them were queries
 */
public record Outcome(int records, int queries, List<Failure> failures) {}
