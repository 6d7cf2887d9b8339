/**
 * The shell. {@link dev.tufa.jdbc.shell.Shell} is the jar's main class. sqlline edits lines and runs the {@code !}
 * commands, and is loaded only when one of those is needed. {@code Script} splits all input into statements, and
 * {@code Presenter} runs and prints them, since sqlline's output formats cannot be extended.
 */
@NullMarked
package dev.tufa.jdbc.shell;

import org.jspecify.annotations.NullMarked;
