/** The registry's functions on numbers, text and time. {@code docs/functions.md} lists them. */
@NullMarked
package dev.tufa.exec.library;

import org.jspecify.annotations.NullMarked;
