/** Answers {@link java.sql.DatabaseMetaData}. Avatica supplies the columns of each listing. */
@NullMarked
package dev.tufa.jdbc.internal.metadata;

import org.jspecify.annotations.NullMarked;
