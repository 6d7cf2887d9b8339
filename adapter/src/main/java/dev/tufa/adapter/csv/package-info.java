/**
 * CSV files as tables; {@link dev.tufa.adapter.csv.CsvFormat} is the way in. A file is cut into byte ranges of whole
 * records. A worker splits its range into blocks of fields, which stay UTF-8 bytes, and parses each block a column at a
 * time. Finding a file's types goes over the same blocks.
 */
@NullMarked
package dev.tufa.adapter.csv;

import org.jspecify.annotations.NullMarked;
