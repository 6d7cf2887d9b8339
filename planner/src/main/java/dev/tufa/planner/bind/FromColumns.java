package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.function.RowFunctions;
import dev.tufa.planner.parse.AsOfJoin;
import dev.tufa.planner.parse.Names;
import dev.tufa.planner.type.RowType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a validated FROM clause offers. USING and NATURAL are turned into ON here, because Calcite knows
 * their merged columns only in the select list, and only for two tables.
 */
final class FromColumns {
    private static final int NATURAL = 1;
    private static final int CONDITION_TYPE = 4;
    private static final int CONDITION = 5;

    /** A column, and a maker of new references to it; the validator keeps one type for each node. */
    record Column(String label, boolean merged, Function<SqlParserPos, SqlNode> reference) {}

    private final SqlValidator validator;
    private final IdentityHashMap<SqlNode, List<Column>> mergingJoins = new IdentityHashMap<>(1);

    FromColumns(SqlValidator validator) {
        this.validator = validator;
    }

    /** Returns the columns that {@code *} stands for. */
    List<Column> of(@Nullable SqlNode from) {
        List<Column> columns = new ArrayList<>();
        if (from != null) {
            collect(from, columns);
        }
        return columns;
    }

    /** Returns the item of FROM that has this alias, or null. */
    static @Nullable SqlNode table(@Nullable SqlNode from, String alias) {
        if (from instanceof SqlJoin join) {
            SqlNode right = Laterals.showsRight(join) ? table(join.getRight(), alias) : null;
            return right != null ? right : table(join.getLeft(), alias);
        }
        return from != null && alias.equalsIgnoreCase(SqlValidatorUtil.alias(from)) ? from : null;
    }

    static List<Column> named(List<Column> columns, String name) {
        return ImplicitNames.find(columns, Column::label, name);
    }

    /** Whether a FROM clause has a column that {@link #named} would find. */
    boolean offers(@Nullable SqlNode from, String name) {
        if (from instanceof SqlJoin join) {
            return offers(join.getLeft(), name) || (Laterals.showsRight(join) && offers(join.getRight(), name));
        }
        if (from != null
                && requireNonNull(validator.getNamespace(from)).getRowType() instanceof RowType row
                && row.hasPlainNames()) {
            return NameMatcher.INSTANCE.field(row, name) != null;
        }
        return !named(of(from), name).isEmpty();
    }

    boolean anyMerged() {
        return !mergingJoins.isEmpty();
    }

    /**
     * Returns the value of the merged column that a name stands for, or else the name.
     *
     * @param columns those of the scope's own tables
     */
    SqlNode unmerge(List<Column> columns, SqlIdentifier name, SqlValidatorScope scope) {
        if (!name.isSimple()) {
            return name;
        }
        List<Column> matches = named(columns, name.getSimple());
        matches = matches.isEmpty() ? outerColumns(name, scope) : matches;
        return matches.size() == 1 && matches.get(0).merged()
                ? matches.get(0).reference().apply(name.getParserPosition())
                : name;
    }

    /** Returns the columns of a name in the join of an outer query that has all the tables in which it is found. */
    private List<Column> outerColumns(SqlIdentifier name, SqlValidatorScope scope) {
        List<SqlValidatorNamespace> found = new ArrayList<>();
        for (String alias : scope.findQualifyingTableNames(name.getSimple(), name, NameMatcher.INSTANCE)
                .keySet()) {
            SqlValidatorScope.ResolvedImpl table = new SqlValidatorScope.ResolvedImpl();
            scope.resolve(List.of(alias), NameMatcher.INSTANCE, false, table);
            found.add(table.only().namespace);
        }
        for (Map.Entry<SqlNode, List<Column>> join : mergingJoins.entrySet()) {
            List<SqlNode> having = Laterals.tables(join.getKey()).stream()
                    .filter(table -> !named(of(table), name.getSimple()).isEmpty())
                    .toList();
            if (found.size() > 1
                    && having.size() == found.size()
                    && having.stream().map(validator::getNamespace).allMatch(found::contains)) {
                return named(join.getValue(), name.getSimple());
            }
        }
        return List.of();
    }

    /** Gives a join, whose inputs are valid, an ON condition that names no merged column. */
    void spellOutCondition(SqlJoin join) {
        SqlNode condition = join.getCondition();
        if (join.getJoinType() == JoinType.CROSS || (join.isNatural() && condition != null)) {
            return; // The validator reports these.
        } else if (join.getConditionType() != JoinConditionType.ON) {
            merge(join, condition == null ? null : SqlIdentifier.simpleNames((SqlNodeList) condition));
        } else if (anyMerged() && condition != null) {
            List<Column> columns = of(join);
            columns.addAll(Laterals.showsRight(join) ? List.of() : of(join.getRight()));
            NameRewriter rewriter = new NameRewriter(
                    name -> unmerge(columns, name, validator.getJoinScope(join)), UnaryOperator.identity());
            join.setOperand(CONDITION, rewriter.rewrite(condition));
        }
        if (join instanceof AsOfJoin) {
            join.setOperand(CONDITION, RowFunctions.AS_OF.createCall(join.getParserPosition(), join.getCondition()));
        }
    }

    private void merge(SqlJoin join, @Nullable List<String> using) {
        SqlParserPos place = join.getParserPosition();
        List<Column> left = of(join.getLeft());
        List<Column> right = of(join.getRight());
        List<String> names = using != null
                ? using
                : left.stream()
                        .map(column -> ImplicitNames.of(column.label()))
                        .filter(label -> !named(right, label).isEmpty())
                        .toList();
        List<Column> columns = new ArrayList<>();
        List<SqlNode> tests = new ArrayList<>();
        for (String name : names) {
            Column a = take(left, name, "left", place);
            Column b = take(right, name, "right", place);
            boolean nearest = join instanceof AsOfJoin && tests.size() == names.size() - 1;
            tests.add(Operators.comparison(nearest ? SqlKind.GREATER_THAN_OR_EQUAL : SqlKind.EQUALS)
                    .createCall(place, a.reference().apply(place), b.reference().apply(place)));
            columns.add(new Column(a.label(), true, mergedReference(join.getJoinType(), a, b)));
        }
        columns.addAll(left);
        columns.addAll(right);
        if (Laterals.showsRight(join)) {
            mergingJoins.put(join, columns);
        }
        join.setOperand(NATURAL, SqlLiteral.createBoolean(false, place));
        join.setOperand(CONDITION_TYPE, JoinConditionType.ON.symbol(place));
        join.setOperand(
                CONDITION,
                tests.isEmpty() ? SqlLiteral.createBoolean(true, place) : Operators.AND.createCall(place, tests));
    }

    private static Function<SqlParserPos, SqlNode> mergedReference(JoinType type, Column left, Column right) {
        if (type != JoinType.FULL) {
            return (type == JoinType.RIGHT ? right : left).reference();
        }
        return place -> requireNonNull(Operators.function("coalesce"))
                .createCall(
                        place, left.reference().apply(place), right.reference().apply(place));
    }

    private static Column take(List<Column> columns, String name, String side, SqlParserPos place) {
        List<Column> matches = named(columns, name);
        if (matches.size() != 1) {
            throw Errors.at(
                    place,
                    matches.isEmpty() ? SqlState.UNDEFINED_COLUMN : SqlState.AMBIGUOUS_COLUMN,
                    "the join needs exactly one column \"%s\" on its %s side, which has %d"
                            .formatted(name, side, matches.size()));
        }
        columns.remove(matches.get(0));
        return matches.get(0);
    }

    private void collect(SqlNode from, List<Column> columns) {
        List<Column> merged = mergingJoins.get(from);
        if (merged != null) {
            columns.addAll(merged);
        } else if (from instanceof SqlJoin join) {
            collect(join.getLeft(), columns);
            if (Laterals.showsRight(join)) {
                collect(join.getRight(), columns);
            }
        } else {
            String alias = requireNonNull(SqlValidatorUtil.alias(from));
            for (String name :
                    requireNonNull(validator.getNamespace(from)).getRowType().getFieldNames()) {
                columns.add(
                        new Column(Names.label(name), false, place -> new SqlIdentifier(List.of(alias, name), place)));
            }
        }
    }
}
