/** What all file formats have in common: finding a file, describing it to the planner and noticing that it changed. */
@NullMarked
package dev.tufa.adapter.file;

import org.jspecify.annotations.NullMarked;
