/** Values, types and errors in JDBC's terms: what getters return and setters take. */
@NullMarked
package dev.tufa.jdbc.internal.value;

import org.jspecify.annotations.NullMarked;
