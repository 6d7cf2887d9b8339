package dev.tufa.jdbc.api;

import org.jspecify.annotations.Nullable;

/**
 * An aggregate function, for {@link TufaConnection#defineAggregate}. The types are taken from the class that
 * implements it, and may be any that a record's component may have.
 *
 * <p>Rows are added to several states in parallel, which are then merged, in no promised order. A method may change a
 * state and return it. States are written as SQL values when they move between threads or to disk, so a state's
 * components must hold all that it knows. Rows with a NULL argument are skipped, and a group without rows gives NULL.
 *
 * @param <T> the argument or, if it is a record, an argument for each component
 * @param <S> the state of a group that has rows
 * @param <R> the result
 */
public interface Aggregate<T, S, R> {
    /** Returns a new state for a group's first row. */
    S first(T value);

    /** Returns the state with one more row. */
    S add(S state, T value);

    /** Returns the state of the rows of both. */
    S merge(S state, S other);

    /** Returns the group's result, or null for NULL. */
    @Nullable
    R finish(S state);
}
