/**
 * A database's tables, views and indexes. Each version of the database is one immutable root. A statement reads the
 * root that its {@link dev.tufa.adapter.catalog.Snapshot} holds, and writes by having the
 * {@link dev.tufa.adapter.catalog.Catalog} publish a new one. Names keep their case, match in any case, and share one
 * namespace in each schema. A connection's temporary objects are in a schema that only its snapshots show.
 *
 * <p>A {@link dev.tufa.adapter.catalog.Transaction} publishes its roots to itself, and merges the last into the
 * database's when it commits.
 */
@NullMarked
package dev.tufa.adapter.catalog;

import org.jspecify.annotations.NullMarked;
