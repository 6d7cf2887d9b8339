package dev.tufa.adapter.parquet;

import org.apache.parquet.format.RowGroup;
/**
 * Some consecutive rows of a row group.
 *
 * @param groupStart the number in the file of the group's first row
 * @param skipped how many of the group's rows come before these
 */
record Portion(Footer footer, RowGroup group, long groupStart, long skipped, long rows) {}
