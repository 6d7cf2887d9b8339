/**
 * Reads Parquet files. {@link dev.tufa.adapter.parquet.ParquetFormat} is the way in.
 *
 * <p>The {@code Footer} gives a tree of {@code Node}s for each column, and statistics by which row groups are skipped. A
 * row group is a split, whose batches hold borrowed columns that decode their pages only when something reads them.
 * Package {@code page} gives physical values, and a {@code Conversion} makes SQL values of those that are wanted.
 */
@NullMarked
package dev.tufa.adapter.parquet;

import org.jspecify.annotations.NullMarked;
