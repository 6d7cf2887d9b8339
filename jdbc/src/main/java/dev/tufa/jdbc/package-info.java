/**
 * The JDBC driver's entry points. {@link dev.tufa.jdbc.api} has what a connection offers beyond JDBC. Everything under
 * {@code dev.tufa.jdbc.internal} may change in any release.
 */
@NullMarked
package dev.tufa.jdbc;

import org.jspecify.annotations.NullMarked;
