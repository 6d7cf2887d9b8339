/**
 * A database in a folder: a manifest that describes one version, a log of the commits since, and immutable data files
 * that hold the chunks of both. {@code docs/storage.md} gives the format and the promises.
 *
 * <p>{@link dev.tufa.adapter.durable.DurableCatalog} is the way in. A {@code Follower} brings its catalog up to date
 * with the folder, for recovery and for reading processes alike. While the process holds the writer's lock, a
 * {@code Committer} logs each commit and makes the checkpoints. All I/O goes through {@code Disk}.
 */
@NullMarked
package dev.tufa.adapter.durable;

import org.jspecify.annotations.NullMarked;
