/** The one exception type that users can cause, and its SQLSTATEs. */
@NullMarked
package dev.tufa.exec.error;

import org.jspecify.annotations.NullMarked;
