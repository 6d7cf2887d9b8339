package dev.tufa.planner.bind;

import dev.tufa.planner.function.OuterReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/**
 * The rows that the query being converted is evaluated for, outermost first. There is one for each subquery around it,
 * and one for each join whose right side it is in.
 */
final class OuterRows {
    /** Finds a name among the columns of one row. */
    @FunctionalInterface
    interface Row {
        /** Returns null if the name's table is not part of this row. */
        @Nullable
        RexInputRef column(SqlValidatorScope.Resolve table, SqlQualified name);
    }

    /** The row of a clause that has no columns of its own. */
    static final Row EMPTY = (table, name) -> null;

    private List<Row> rows = new ArrayList<>();

    /** Returns the row of a join's left side, which is made of these tables. */
    static Row leftOf(List<SqlValidatorNamespace> tables, RelDataType type) {
        return (table, name) -> {
            int offset = 0;
            for (SqlValidatorNamespace each : tables) {
                List<String> columns = each.getRowType().getFieldNames();
                if (each.equals(table.namespace)) {
                    return RexInputRef.of(offset + columns.indexOf(name.suffix().get(0)), type);
                }
                offset += columns.size();
            }
            return null;
        };
    }

    int depth() {
        return rows.size();
    }

    /** Converts a query that is evaluated for one more row. */
    RelNode within(Row row, Supplier<RelNode> conversion) {
        rows.add(row);
        RelNode query = conversion.get();
        rows.remove(rows.size() - 1);
        return query;
    }

    /** Converts a query that was written further out, and sees only the first {@code depth} rows. */
    RelNode at(int depth, Supplier<RelNode> conversion) {
        List<Row> all = rows;
        rows = new ArrayList<>(all.subList(0, depth));
        RelNode query = conversion.get();
        rows = all;
        return query;
    }

    /** Returns a reference to the column that the innermost row which has one gives, or null. */
    @Nullable
    RexNode find(java.util.function.Function<Row, @Nullable RexInputRef> column) {
        for (int distance = 0; distance < rows.size(); distance++) {
            RexInputRef found = column.apply(rows.get(rows.size() - 1 - distance));
            if (found != null) {
                return OuterReference.to(distance, found);
            }
        }
        return null;
    }
}
