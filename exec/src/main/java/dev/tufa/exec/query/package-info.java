/** Runs a physical plan: turns each node into a flow, sends filters down to the scans, and hands out the result. */
@NullMarked
package dev.tufa.exec.query;

import org.jspecify.annotations.NullMarked;
