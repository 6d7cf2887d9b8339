package dev.tufa.planner.parse;

import dev.tufa.planner.error.Errors;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Makes the list of RETURNING a query of its own, which sees only the changed table's columns. */
final class ReturningClause {
    private ReturningClause() {}

    static Statement addTo(Statement write, List<SqlNode> items, boolean hasWith, SqlParserPos place) {
        if (hasWith && items.stream().anyMatch(item -> SqlUtil.containsCall(item, call -> call.isA(SqlKind.QUERY)))) {
            throw Errors.unsupported(place, "a subquery in RETURNING, in a statement that begins with WITH,");
        }
        Statement.Written target;
        if (write instanceof Statement.Insert insert) {
            if (insert.onConflict() != null && !insert.onConflict().action().stores()) {
                throw Errors.unsupported(place, "RETURNING after ON CONFLICT DO NOTHING");
            }
            target = insert.target();
        } else if (write instanceof Statement.Change change) {
            if (change.source() != null && items.stream().anyMatch(ReturningClause::isBareStar)) {
                throw Errors.unsupported(
                        place,
                        "RETURNING * after FROM or USING (write "
                                + change.target().alias() + ".*)");
            }
            target = change.target();
        } else {
            throw Errors.unsupported(place, "RETURNING after MERGE");
        }
        SqlNode rows = Nodes.alias(new SqlIdentifier(Statement.Returning.ROWS, place), target.alias());
        return new Statement.Returning(write, target, TableForms.select(items, rows, null));
    }

    private static boolean isBareStar(SqlNode item) {
        SqlIdentifier star = Wildcards.starOf(item);
        return star != null && star.names.size() == 1;
    }
}
