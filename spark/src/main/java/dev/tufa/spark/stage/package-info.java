/**
 * Cuts a plan into stages, and knows nothing of Spark. {@link dev.tufa.spark.stage.Cutter} works upwards from the scans,
 * and has a stage run as soon as its size decides the next step. Every stage is an ordinary plan, whose scans read
 * files or other stages. Rows are in order within a task, and tasks are in order within a stage.
 */
@NullMarked
package dev.tufa.spark.stage;

import org.jspecify.annotations.NullMarked;
