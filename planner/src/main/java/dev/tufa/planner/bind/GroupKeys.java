package dev.tufa.planner.bind;

import com.google.common.collect.Lists;
import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.logical.Nodes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;

/** Spells a GROUP BY clause out as the list of its grouping sets, with every key resolved. */
final class GroupKeys {
    private static final int MAX_SETS = 4096;

    private final UnaryOperator<SqlNode> resolver;
    private final SqlParserPos place;

    private GroupKeys(UnaryOperator<SqlNode> resolver, SqlParserPos place) {
        this.resolver = resolver;
        this.place = place;
    }

    /**
     * Rewrites a clause as plain keys if it has one set, and else as one GROUPING SETS. Returns whether it has one.
     */
    static boolean spellOut(SqlNodeList clause, UnaryOperator<SqlNode> resolver, UnaryOperator<SqlNode> qualifier) {
        SqlParserPos place = clause.getParserPosition();
        boolean distinct = !clause.isEmpty() && clause.get(0).getKind() == SqlKind.GROUP_BY_DISTINCT;
        GroupKeys keys = new GroupKeys(resolver, place);
        List<List<SqlNode>> sets = List.of(List.of());
        for (SqlNode element : distinct ? ((SqlCall) clause.get(0)).getOperandList() : clause) {
            sets = keys.product(sets, keys.setsOf(element));
        }
        sets = distinct ? withoutRepeats(sets, qualifier) : sets;
        clause.clear();
        if (sets.size() == 1) {
            clause.addAll(sets.get(0));
            return true;
        }
        clause.add(SqlStdOperatorTable.GROUPING_SETS.createCall(place, Lists.transform(sets, keys::row)));
        return false;
    }

    private static List<List<SqlNode>> withoutRepeats(List<List<SqlNode>> sets, UnaryOperator<SqlNode> qualifier) {
        List<SqlNode> keys = new ArrayList<>();
        sets.forEach(set -> keys.addAll(Nodes.map(set, qualifier)));
        Set<List<Integer>> seen = new HashSet<>();
        return Nodes.filter(
                sets,
                set -> seen.add(set.stream()
                        .map(key -> SqlUtil.indexOfDeep(keys, qualifier.apply(key), Litmus.IGNORE))
                        .distinct()
                        .sorted()
                        .toList()));
    }

    private SqlNode row(List<SqlNode> set) {
        return set.isEmpty() ? new SqlNodeList(place) : SqlStdOperatorTable.ROW.createCall(place, set);
    }

    private List<List<SqlNode>> setsOf(SqlNode element) {
        List<List<SqlNode>> sets = new ArrayList<>();
        switch (element.getKind()) {
            case GROUPING_SETS -> ((SqlCall) element).getOperandList().forEach(part -> sets.addAll(setsOf(part)));
            case ROLLUP -> {
                List<SqlNode> prefix = new ArrayList<>();
                sets.add(List.of());
                for (SqlNode part : ((SqlCall) element).getOperandList()) {
                    prefix.addAll(keysOf(part));
                    sets.add(List.copyOf(prefix));
                }
            }
            case CUBE -> {
                List<List<SqlNode>> subsets = List.of(List.of());
                for (SqlNode part : ((SqlCall) element).getOperandList()) {
                    subsets = product(subsets, List.of(keysOf(part), List.of()));
                }
                sets.addAll(subsets);
            }
            default -> sets.add(keysOf(element));
        }
        return sets;
    }

    /** Parentheses only gather keys here; they make no row value. */
    private List<SqlNode> keysOf(SqlNode element) {
        if (element instanceof SqlNodeList empty) {
            return empty.getList();
        } else if (element instanceof SqlCall row && row.getOperator().equals(Operators.ROW)) {
            return row.getOperandList().stream()
                    .flatMap(key -> keysOf(key).stream())
                    .toList();
        }
        return List.of(resolver.apply(element));
    }

    private List<List<SqlNode>> product(List<List<SqlNode>> left, List<List<SqlNode>> right) {
        if ((long) left.size() * right.size() > MAX_SETS) {
            throw Errors.at(
                    place,
                    SqlState.STATEMENT_TOO_COMPLEX,
                    "GROUP BY has more than " + MAX_SETS + " grouping sets; list only those that are needed");
        }
        List<List<SqlNode>> sets = new ArrayList<>();
        for (List<SqlNode> first : left) {
            for (List<SqlNode> second : right) {
                sets.add(Nodes.concat(first, second));
            }
        }
        return sets;
    }
}
