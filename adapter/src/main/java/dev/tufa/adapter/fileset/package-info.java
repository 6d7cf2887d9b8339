/**
 * Files as one table, whatever their format. {@link dev.tufa.adapter.fileset.FileFinder} lists and describes the files
 * that a statement names, and gives a {@link dev.tufa.adapter.fileset.FileSet}, which a plan holds and later opens.
 */
@NullMarked
package dev.tufa.adapter.fileset;

import org.jspecify.annotations.NullMarked;
