/**
 * The one byte format in which a batch leaves memory. {@link dev.tufa.exec.frame.Frame} is the header and the entry
 * point; {@code ColumnWriter} and {@code ColumnReader} handle one column's block. docs/columns.md gives the layout.
 */
@NullMarked
package dev.tufa.exec.frame;

import org.jspecify.annotations.NullMarked;
