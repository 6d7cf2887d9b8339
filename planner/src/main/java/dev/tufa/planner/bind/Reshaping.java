package dev.tufa.planner.bind;

import com.google.common.collect.Sets;
import dev.tufa.planner.parse.DistinctOn;
import dev.tufa.planner.parse.TableForms;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The rewrites of a syntax tree that come before any name is looked up: Calcite's own, and ours around them. */
final class Reshaping {
    private static final Set<SqlKind> NOT_REPLACEABLE = Set.of(SqlKind.ORDER_BY, SqlKind.EXPLICIT_TABLE);

    private final Validator validator;
    private final WithNames withNames;
    private final BiFunction<@Nullable SqlNode, Boolean, @Nullable SqlNode> calcite;
    private final IdentityHashMap<SqlNode, SqlNode> orderedQueries = new IdentityHashMap<>();
    private final Set<DistinctOn> distinctOns = Sets.newIdentityHashSet();
    private int depth;
    private int selects;

    /** Takes Calcite's rewrite of one node, which calls {@link #rewrite} for the operands. */
    Reshaping(
            Validator validator,
            WithNames withNames,
            BiFunction<@Nullable SqlNode, Boolean, @Nullable SqlNode> calcite) {
        this.validator = validator;
        this.withNames = withNames;
        this.calcite = calcite;
    }

    /** The keys of DISTINCT ON join ORDER BY once Calcite has put every such clause in its place. */
    @Nullable
    SqlNode rewrite(@Nullable SqlNode node, boolean underFrom) {
        if (node instanceof DistinctOn select) {
            distinctOns.add(select);
        }
        selects += node instanceof SqlSelect ? 1 : 0;
        withNames.respell(node);
        depth++;
        SqlNode rewritten =
                node instanceof SqlOrderBy ordered ? rewriteOnce(ordered, underFrom) : calcite.apply(node, underFrom);
        if (--depth == 0) {
            distinctOns.forEach(DistinctOn::appendKeysToOrder);
            distinctOns.clear();
            if (selects > 1 && rewritten != null) {
                OuterAggregates.move(rewritten);
            }
            orderedQueries.values().forEach(this::aggregateIfOrderDoes);
        }
        return rewritten;
    }

    /**
     * The parser repeats some operands, such as the subject of a CASE. Calcite moves an ORDER BY into its SELECT in
     * place, which must happen only once.
     */
    private @Nullable SqlNode rewriteOnce(SqlOrderBy ordered, boolean underFrom) {
        SqlNode rewritten = orderedQueries.get(ordered);
        if (rewritten == null) {
            rewritten = calcite.apply(withPlainQuery(ordered), underFrom);
            if (rewritten != null) {
                orderedQueries.put(ordered, rewritten);
            }
        }
        return rewritten;
    }

    /** Calcite cannot replace the query under an ORDER BY, as it would have to for TABLE or another ORDER BY. */
    private static SqlNode withPlainQuery(SqlOrderBy ordered) {
        if (!ordered.query.isA(NOT_REPLACEABLE)) {
            return ordered;
        }
        SqlParserPos place = ordered.getParserPosition();
        SqlNode all = TableForms.select(List.of(SqlIdentifier.star(place)), ordered.query, null);
        return new SqlOrderBy(place, all, ordered.orderList, ordered.offset, ordered.fetch);
    }

    /** An aggregate in ORDER BY alone makes all rows one group too, which Calcite sees only if there is a HAVING. */
    private void aggregateIfOrderDoes(SqlNode query) {
        if ((query instanceof SqlWith with ? with.body : query) instanceof SqlSelect select
                && select.getOrderList() != null
                && !validator.isAggregate(select)
                && validator.hasAggregate(select.getOrderList())) {
            select.setHaving(SqlLiteral.createBoolean(true, select.getParserPosition()));
        }
    }
}
