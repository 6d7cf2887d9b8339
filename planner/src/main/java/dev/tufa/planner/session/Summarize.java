package dev.tufa.planner.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.bind.Binder;
import dev.tufa.planner.bind.BoundQuery;
import dev.tufa.planner.parse.ParsedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Plans SUMMARIZE: one aggregate query over the input, whose single row becomes a row for each column. */
final class Summarize {
    private static final String INPUT = "input";

    /** The columns after a column's name and type, in DuckDB's order. {@code #} stands for the column. */
    private enum Measure {
        MIN("min(#)", Type.VARCHAR, kind -> true),
        MAX("max(#)", Type.VARCHAR, kind -> true),
        APPROX_UNIQUE("approx_count_distinct(#)", Type.BIGINT, kind -> true),
        AVG("avg(#)", Type.VARCHAR, Kind::isNumeric),
        STD("stddev_samp(#)", Type.VARCHAR, Kind::isNumeric),
        Q25("quantile_disc(#, 0.25)", Type.VARCHAR, Summarize::hasQuantiles),
        Q50("quantile_disc(#, 0.5)", Type.VARCHAR, Summarize::hasQuantiles),
        Q75("quantile_disc(#, 0.75)", Type.VARCHAR, Summarize::hasQuantiles),
        COUNT("count(*)", Type.BIGINT, kind -> true),
        NULL_PERCENTAGE("100.0 * (count(*) - count(#)) / nullif(count(*), 0)", Type.decimal(9, 2), kind -> true);

        private final String sql;

        @SuppressWarnings("ImmutableEnumChecker") // A type is a record of immutable parts.
        private final Type type;

        @SuppressWarnings("ImmutableEnumChecker") // The tests hold no state.
        private final Predicate<Kind> applies;

        Measure(String sql, Type type, Predicate<Kind> applies) {
            this.sql = sql;
            this.type = type;
            this.applies = applies;
        }
    }

    private Summarize() {}

    static Command plan(BoundQuery input, Binder binder, Function<BoundQuery, Plan> optimizer) {
        Schema columns = input.schema();
        List<String> names = new ArrayList<>();
        StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + INPUT);
        for (int column = 0; column < columns.size(); column++) {
            names.add("c" + column);
            for (Measure measure : Measure.values()) {
                String value = measure.applies.test(columns.type(column).kind())
                        ? measure.sql.replace("#", names.get(column))
                        : "NULL";
                select.add("CAST(" + value + " AS " + measure.type.sqlName() + ")");
            }
        }
        SqlNode query = ParsedStatement.parse(select.toString(), binder.depthLeft())
                .statement()
                .queries()
                .get(0);
        Plan plan = optimizer.apply(binder.bind(query, INPUT, new BoundQuery(input.rel(), names)));
        return new Reports.Listing(schema(), execution -> run(plan, columns, execution));
    }

    private static boolean hasQuantiles(Kind kind) {
        return kind.isNumeric() || kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    private static Schema schema() {
        List<Field> fields = new ArrayList<>(
                List.of(new Field("column_name", Type.VARCHAR), new Field("column_type", Type.VARCHAR)));
        for (Measure measure : Measure.values()) {
            fields.add(new Field(measure.name().toLowerCase(Locale.ROOT), measure.type.withNullable(true)));
        }
        return new Schema(fields);
    }

    private static List<List<@Nullable Object>> run(Plan plan, Schema columns, Execution execution) {
        try (Query query = execution.start(plan);
                MaterializedBatch batch = requireNonNull(query.next())) {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            for (List<@Nullable Object> measures : Lists.partition(batch.row(0), Measure.values().length)) {
                List<@Nullable Object> row = new ArrayList<>(List.of(
                        columns.name(rows.size()), columns.type(rows.size()).sqlName()));
                row.addAll(measures);
                rows.add(row);
            }
            return rows;
        }
    }
}
