/**
 * JSON and JSON Lines files. {@link dev.tufa.adapter.json.Records} finds the records in a range of a file. A {@link
 * dev.tufa.adapter.json.Survey} learns their {@link dev.tufa.adapter.json.Shape}, and so the columns; a scan then locates
 * each record's {@link dev.tufa.adapter.json.Members}, and converts only those that the query reads. Nested
 * ones are converted while they are located ({@link dev.tufa.adapter.json.PackedColumn}).
 *
 * <p>Reading steps through the bytes with the scanner of the JSON functions, because Jackson takes as long to find the
 * tokens as DuckDB does to answer a query. Jackson words the syntax errors, writes, and is the oracle of the tests.
 */
@NullMarked
package dev.tufa.adapter.json;

import org.jspecify.annotations.NullMarked;
