package dev.tufa.planner.function;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.type.DeclaredType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Writes {@code rank(v) WITHIN GROUP (ORDER BY x)} and its kin as counts of the rows that sort before {@code v}. */
final class HypotheticalRanks {
    static final Set<String> NAMES = Set.of("rank", "dense_rank", "percent_rank", "cume_dist");

    private final List<SqlNode> values;
    private final List<OrderItem> keys;
    private final @Nullable SqlNode filter;
    private final SqlParserPos place;

    HypotheticalRanks(List<SqlNode> values, List<OrderItem> keys, @Nullable SqlNode filter, SqlParserPos place) {
        this.values = values;
        this.keys = keys;
        this.filter = filter;
        this.place = place;
    }

    SqlNode call(String name) {
        if (values.size() != keys.size()) {
            throw Errors.at(place, SqlState.UNDEFINED_FUNCTION, name + " needs one argument for each ORDER BY key");
        }
        List<SqlNode> row = keys.stream().map(OrderItem::value).toList();
        if (row.stream().anyMatch(Operators::isVolatile) || values.stream().anyMatch(Operators::isVolatile)) {
            throw Errors.unsupported(place, "random() in " + name + " WITHIN GROUP");
        }
        return switch (name) {
            case "rank" -> plusOne(count(precedes(false), null));
            case "dense_rank" -> plusOne(count(precedes(false), call(Operators.ROW, row.toArray(SqlNode[]::new))));
            case "percent_rank" ->
                share(count(precedes(false), null), call(function("greatest"), count(truth(true), null), one()));
            default -> share(plusOne(count(precedes(true), null)), plusOne(count(truth(true), null)));
        };
    }

    /** Returns the condition that a row sorts before the values. The first key that differs decides. */
    private SqlNode precedes(boolean orTies) {
        List<SqlNode> arms = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            OrderItem key = keys.get(i);
            SqlNode value = values.get(i);
            arms.add(call(Operators.NOT, call(Operators.NOT_DISTINCT, key.value(), value)));
            arms.add(call(
                    function("coalesce"),
                    call(
                            Operators.comparison(key.descending() ? SqlKind.GREATER_THAN : SqlKind.LESS_THAN),
                            key.value(),
                            value),
                    call(key.nullsFirst() ? Operators.IS_NULL : Operators.IS_NOT_NULL, key.value())));
        }
        arms.add(truth(orTies));
        return Operators.CASE.createCall(place, arms);
    }

    /** Counts the rows that meet a condition, or the distinct values that they have. */
    private SqlNode count(SqlNode condition, @Nullable SqlNode distinct) {
        CallClauses clauses = new CallClauses(place);
        clauses.filter(filter == null ? condition : call(Operators.CASE, filter, condition, truth(false)));
        if (distinct != null) {
            clauses.distinct();
        }
        return clauses.call(function("count"), distinct == null ? List.of() : List.of(distinct));
    }

    private SqlNode share(SqlNode part, SqlNode whole) {
        return call(Operators.DIVIDE, call(Operators.cast(DeclaredType.of(Type.DOUBLE)), part), whole);
    }

    private SqlNode plusOne(SqlNode count) {
        return call(Operators.ADD, count, one());
    }

    private SqlNode one() {
        return SqlLiteral.createExactNumeric("1", place);
    }

    private SqlNode truth(boolean value) {
        return SqlLiteral.createBoolean(value, place);
    }

    private SqlNode call(SqlOperator operator, SqlNode... operands) {
        return operator.createCall(place, operands);
    }

    private static SqlOperator function(String name) {
        return requireNonNull(Operators.function(name));
    }
}
