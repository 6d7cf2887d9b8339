/**
 * Writes Parquet files with parquet-java, through the parts of it that need no Hadoop class at run time. Each block of
 * rows becomes a row group, which one worker encodes and compresses in memory.
 */
@NullMarked
package dev.tufa.adapter.parquet.write;

import org.jspecify.annotations.NullMarked;
