package dev.tufa.sqllogictest;

import java.util.List;

/**
 * What came of running a script.
 *
 * @param records how many records were run
 * @param failures for each record that failed, its place, its SQL and what went wrong
 */
public record Outcome(int records, List<String> failures) {}
