/**
 * The Java API: records, batches, Arrow, bulk appends and functions. Start at {@link dev.tufa.jdbc.api.TufaConnection}.
 */
@NullMarked
package dev.tufa.jdbc.api;

import org.jspecify.annotations.NullMarked;
