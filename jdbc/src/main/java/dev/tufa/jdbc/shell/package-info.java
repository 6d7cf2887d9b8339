/**
 * The shell: sqlline, connected to Tufa. {@link dev.tufa.jdbc.shell.Shell} is the jar's main class. On a terminal
 * sqlline reads the input; otherwise {@code Script} does, and the first failure ends the run.
 */
@NullMarked
package dev.tufa.jdbc.shell;

import org.jspecify.annotations.NullMarked;
