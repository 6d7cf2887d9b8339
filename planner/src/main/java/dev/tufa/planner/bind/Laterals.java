package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** Lets a LATERAL item see all the tables to its left. Calcite shows it only those of its own join. */
final class Laterals {
    private Laterals() {}

    /** Whether the right side's columns are there after the join, which they are not in a semi or anti join. */
    static boolean showsRight(SqlJoin join) {
        return join.getJoinType() != JoinType.LEFT_SEMI_JOIN && join.getJoinType() != JoinType.LEFT_ANTI_JOIN;
    }

    /** Returns the items whose columns a join has, from left to right. */
    static List<SqlNode> tables(SqlNode from) {
        List<SqlNode> tables = new ArrayList<>();
        collect(from, tables);
        return tables;
    }

    private static void collect(SqlNode from, List<SqlNode> tables) {
        if (from instanceof SqlJoin join) {
            collect(join.getLeft(), tables);
            if (showsRight(join)) {
                collect(join.getRight(), tables);
            }
        } else {
            tables.add(from);
        }
    }

    /** Throws if the error from a join's right side is about a name of its left side, which DuckDB would find. */
    static void refuseImplicit(SqlJoin join, TufaException error, SqlValidator validator) {
        Matcher unknown = Misspellings.UNKNOWN.matcher(String.valueOf(error.getMessage()));
        if (!SqlUtil.stripAs(join.getRight()).isA(SqlKind.QUERY) || !unknown.find() || unknown.group(3) != null) {
            return;
        }
        for (SqlNode table : tables(join.getLeft())) {
            List<String> names = switch (unknown.group(1)) {
                case "column" ->
                    requireNonNull(validator.getNamespace(table)).getRowType().getFieldNames();
                case "table" -> List.of();
                default -> List.of(requireNonNull(SqlValidatorUtil.alias(table)));
            };
            if (names.stream().anyMatch(unknown.group(2)::equalsIgnoreCase)) {
                throw new TufaException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        error.getMessage() + "; to see the tables to its left, a subquery needs LATERAL in front");
            }
        }
    }

    /**
     * Widens the scopes of a FROM clause that is not yet validated.
     *
     * @param scopeAround gives the scope in which a query stands
     */
    static void widen(SqlNode from, SqlValidator validator, Function<SqlNode, SqlValidatorScope> scopeAround) {
        List<SqlNode> tables = tables(from);
        for (int i = 0; i < tables.size(); i++) {
            if (SqlUtil.stripAs(tables.get(i)) instanceof SqlCall lateral && lateral.getKind() == SqlKind.LATERAL) {
                ListScope scope = (ListScope) scopeAround.apply(SqlUtil.stripAs(lateral.<SqlNode>operand(0)));
                for (SqlNode earlier : tables.subList(0, i)) {
                    SqlValidatorNamespace table = requireNonNull(validator.getNamespace(earlier));
                    if (!scope.getChildren().contains(table)) {
                        scope.addChild(table, requireNonNull(SqlValidatorUtil.alias(earlier)), true);
                    }
                }
            }
        }
    }
}
