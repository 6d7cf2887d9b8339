/**
 * Single values: the range of each type, calendar and 128-bit arithmetic, and conversion to and from text as PostgreSQL
 * spells it. Casts and file readers share {@link ValueParser} and {@link ValueFormatter}, so they cannot disagree.
 */
@NullMarked
package dev.tufa.exec.value;

import org.jspecify.annotations.NullMarked;
