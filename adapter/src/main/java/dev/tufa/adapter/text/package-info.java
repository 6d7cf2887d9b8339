/**
 * Values that files hold as text. {@link dev.tufa.adapter.text.Evidence} finds the {@link
 * dev.tufa.adapter.text.Reading} that keeps all of a column's values as they are, and a {@link
 * dev.tufa.adapter.text.ValueReader} applies it. The reader refuses exactly the values that would have led to another
 * reading, so a type taken from a sample is proved by reading the rest.
 */
@NullMarked
package dev.tufa.adapter.text;

import org.jspecify.annotations.NullMarked;
