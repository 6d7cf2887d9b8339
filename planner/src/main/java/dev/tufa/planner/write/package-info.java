/**
 * The sinks at the end of a statement that writes. They run in the query's workers, test each row against the table's
 * checks, and hand rows and deletions to the catalog's {@link dev.tufa.adapter.catalog.Insertion}, which enforces NOT
 * NULL and keys.
 */
@NullMarked
package dev.tufa.planner.write;

import org.jspecify.annotations.NullMarked;
