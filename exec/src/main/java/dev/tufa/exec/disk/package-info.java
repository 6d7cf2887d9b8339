/**
 * Files that processes and threads share. {@link LockFile} holds locks that end with their process, and {@link
 * TempFile} holds what does not fit in memory. An interrupt closes neither.
 */
@NullMarked
package dev.tufa.exec.disk;

import org.jspecify.annotations.NullMarked;
