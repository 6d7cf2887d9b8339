/**
 * Runs sqllogictest scripts over any JDBC connection. {@link dev.tufa.sqllogictest.Script} parses one into records, and
 * {@link dev.tufa.sqllogictest.ScriptRunner} runs them and collects what failed. The format is SQLite's, with the
 * additions that docs/testing.md lists.
 */
@NullMarked
package dev.tufa.sqllogictest;

import org.jspecify.annotations.NullMarked;
