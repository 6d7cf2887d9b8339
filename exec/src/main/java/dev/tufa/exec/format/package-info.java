/** Times and numbers in the formats of {@code to_char} and {@code strftime}. Names of days and months are English. */
@NullMarked
package dev.tufa.exec.format;

import org.jspecify.annotations.NullMarked;
