/**
 * Connections and statements.
 *
 * <p>Avatica supplies the JDBC objects. Statements go straight to the session through {@code StatementRunner}, not
 * through Avatica's {@code Meta}, whose parameters hold only milliseconds and whose rows are boxed. Avatica's own
 * exceptions have no SQLSTATE, so the {@code Strict} classes, generated from {@code src/main/templates}, override the
 * methods that throw them.
 */
@NullMarked
package dev.tufa.jdbc.internal.connection;

import org.jspecify.annotations.NullMarked;
