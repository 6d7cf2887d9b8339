/**
 * The built-in backends. One set of column classes serves both: a column is made of {@code Words}, {@code Offsets} and
 * {@code Bytes}, and a {@code Storage} puts those in Java arrays or in Arrow buffers. The loops for each width and
 * storage come from one template.
 *
 * <p>Arrow memory is read by address, so every position is checked against its bounds, and every call on a column
 * first checks that its owner is still open.
 */
@NullMarked
package dev.tufa.exec.backend;

import org.jspecify.annotations.NullMarked;
