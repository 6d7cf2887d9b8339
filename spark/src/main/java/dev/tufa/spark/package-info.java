/**
 * Runs plans on Apache Spark. {@code stage} cuts a plan, {@code job} hands the stages to Spark, and {@code task} turns
 * rows into frames and back. This module uses no Guava, which {@code tufa.jar} has only under other names.
 */
@NullMarked
package dev.tufa.spark;

import org.jspecify.annotations.NullMarked;
