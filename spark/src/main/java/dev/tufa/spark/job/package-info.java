/**
 * Runs stages as Spark jobs. A task has one thread and gets its input in a fixed order, so a task that Spark runs again
 * gives the same rows; {@link dev.tufa.spark.job.Ledger} checks that. Only longs and byte arrays pass through Spark's
 * data serializer, so the application may choose any.
 */
@NullMarked
package dev.tufa.spark.job;

import org.jspecify.annotations.NullMarked;
