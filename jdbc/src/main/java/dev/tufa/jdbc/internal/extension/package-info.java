/** Gives an application's records, batches, Arrow readers and functions the interfaces that the engine runs. */
@NullMarked
package dev.tufa.jdbc.internal.extension;

import org.jspecify.annotations.NullMarked;
