package dev.tufa.planner.parse;

import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does for some of the rows that it finds: one WHEN clause of MERGE, or all of UPDATE or DELETE.
 *
 * @param columns the columns that take the values; an INSERT may leave them out
 */
public record RowAction(
        Match match, @Nullable SqlNode condition, Verb verb, List<SqlIdentifier> columns, List<SqlNode> values) {
    /** Which rows an action is for. */
    public enum Match {
        MATCHED,
        ONLY_IN_SOURCE,
        ONLY_IN_TARGET
    }

    /** What is done. */
    public enum Verb {
        INSERT,
        UPDATE,
        DELETE,
        NOTHING
    }

    /** Returns an action for every matched row. */
    static RowAction of(Verb verb, List<SqlIdentifier> columns, List<SqlNode> values) {
        return new RowAction(Match.MATCHED, null, verb, columns, values);
    }

    static RowAction of(Verb verb) {
        return of(verb, List.of(), List.of());
    }

    RowAction when(Match newMatch, @Nullable SqlNode newCondition) {
        return new RowAction(newMatch, newCondition, verb, columns, values);
    }

    /** Whether the action gives the table a new row, or a new version of one. */
    public boolean stores() {
        return verb == Verb.INSERT || verb == Verb.UPDATE;
    }

    /** Returns the condition and the values. */
    public Stream<SqlNode> expressions() {
        return Stream.concat(Stream.ofNullable(condition), values.stream());
    }
}
