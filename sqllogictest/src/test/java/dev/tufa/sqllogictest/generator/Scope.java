package dev.tufa.sqllogictest.generator;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression may use.
 *
 * @param local the columns of its own query
 * @param outer the columns of the queries around that
 * @param depth how many more levels of subquery it may have
 */
record Scope(List<Column> local, List<Column> outer, int depth) {
    Scope with(List<Column> columns) {
        return new Scope(columns, outer, depth);
    }

    /** The scope in which a subquery starts. */
    Scope inner() {
        return new Scope(List.of(), concat(local, outer), depth - 1);
    }

    Scope withoutSubqueries() {
        return new Scope(local, outer, 0);
    }

    Scope withoutOuter() {
        return new Scope(local, List.of(), depth);
    }

    static List<Column> concat(List<Column> first, List<Column> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
