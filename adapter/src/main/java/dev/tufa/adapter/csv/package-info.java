/**
 * CSV files; {@link dev.tufa.adapter.csv.CsvFormat} is the way in. {@code LayoutFinder} works out from the first rows
 * how a file is laid out, and {@code Survey} finds its types. To be read, it is cut into ranges of whole records. A
 * worker splits its range into blocks of fields, which stay UTF-8 bytes, and parses each block a column at a time.
 */
@NullMarked
package dev.tufa.adapter.csv;

import org.jspecify.annotations.NullMarked;
