/**
 * Apache Arrow's layouts, to and from columns, and its IPC files and streams. Only the metadata goes through a library
 * (arrow-format), so nothing here needs a JVM flag.
 *
 * <p>{@link dev.tufa.adapter.arrow.ArrowSchema} and {@link dev.tufa.adapter.arrow.ArrowBatch} are types and buffers,
 * wherever they lie. {@link dev.tufa.adapter.arrow.ArrowDecoder} turns them into batches, trusting nothing in them, and
 * {@link dev.tufa.adapter.arrow.ArrowEncoder} does the reverse. The {@code Ipc} classes put both in a file.
 */
@NullMarked
package dev.tufa.adapter.arrow;

import org.jspecify.annotations.NullMarked;
