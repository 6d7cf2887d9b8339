/**
 * Memory budgets and buffer lifetimes. An operator grows a {@link dev.tufa.exec.memory.Reservation} before it
 * allocates, and spills when refused. An {@link dev.tufa.exec.memory.Owner} frees buffers when its last user lets go.
 */
@NullMarked
package dev.tufa.exec.memory;

import org.jspecify.annotations.NullMarked;
