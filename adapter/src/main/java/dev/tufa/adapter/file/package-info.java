/**
 * What a file format implements, {@link dev.tufa.adapter.file.FileFormat}, and what it is given: one file, its options
 * and the statement's resources.
 */
@NullMarked
package dev.tufa.adapter.file;

import org.jspecify.annotations.NullMarked;
