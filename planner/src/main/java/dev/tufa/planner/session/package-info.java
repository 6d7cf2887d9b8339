/**
 * Running statements. A {@link dev.tufa.planner.session.Database} owns the data, the memory and the plan cache, and
 * each {@link dev.tufa.planner.session.Session} is one connection to it. Every failure is a {@code TufaException}.
 */
@NullMarked
package dev.tufa.planner.session;

import org.jspecify.annotations.NullMarked;
