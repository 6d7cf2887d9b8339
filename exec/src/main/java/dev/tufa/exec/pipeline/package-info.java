/**
 * Pipelines and the workers that run them. A plan node becomes a {@link dev.tufa.exec.pipeline.Flow}: pipelines that
 * run one after another, each a source of morsels and a chain of streaming operators. A blocking operator drains its
 * input's flow into one sink for each worker, and returns a new flow.
 */
@NullMarked
package dev.tufa.exec.pipeline;

import org.jspecify.annotations.NullMarked;
