/**
 * Turns a plan's rows into frames for other stages, and frames into tables. It knows nothing of Spark.
 */
@NullMarked
package dev.tufa.spark.task;

import org.jspecify.annotations.NullMarked;
