/**
 * Regular expressions over UTF-8 bytes. {@link Parser} reads a pattern into {@link Node}s, {@link Program} lays them out
 * as instructions, and {@link Matcher} runs those.
 *
 * <p>The JDK's matcher does not serve: it recurses for each repetition of a group, takes exponential time on some
 * patterns, needs strings, and prefers the first alternative where PostgreSQL prefers the longest.
 */
@NullMarked
package dev.tufa.exec.regex;

import org.jspecify.annotations.NullMarked;
