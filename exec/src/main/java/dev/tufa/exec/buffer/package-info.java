/** Where operators keep rows: staged in worker memory, or in a buffer that moves to disk when memory is refused. */
@NullMarked
package dev.tufa.exec.buffer;

import org.jspecify.annotations.NullMarked;
