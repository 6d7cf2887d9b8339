package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.AnyOperator;
import dev.tufa.planner.function.Windows;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Source;
import dev.tufa.planner.parse.DistinctOn;
import dev.tufa.planner.parse.RecursionSeed;
import dev.tufa.planner.parse.WithTies;
import dev.tufa.planner.translate.Form;
import dev.tufa.planner.translate.Generators;
import dev.tufa.planner.translate.WithQuery;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Calcite's converter, with its simplifications off and every expression converted by our operators. */
final class Converter extends SqlToRelConverter {
    private static final Config CONFIG = config().withExpand(false)
            .withRemoveSortInSubQuery(false)
            .withRelBuilderConfigTransform(builder -> builder.withSimplify(false)
                    .withSimplifyValues(false)
                    .withPushJoinCondition(false)
                    .withBloat(-1));

    private final Validator names;
    private final Scalars scalars;

    private final OuterRows outerRows = new OuterRows();

    /** The queries that have been grouped, whose input columns are therefore gone. */
    private final Set<Blackboard> grouped = Sets.newIdentityHashSet();

    private final IdentityHashMap<SqlNode, Named> withQueries = new IdentityHashMap<>();

    private final RecursiveQueries recursiveQueries;
    private final RowSets rowSets;

    /** A WITH query, which is converted when first used, and how many outer rows it sees. */
    private record Named(int depth, Supplier<WithQuery.Definition> definition) {}

    /** The row of the query whose expression holds a subquery. */
    private record Holder(Blackboard query) implements OuterRows.Row {
        @Override
        public @Nullable RexInputRef column(SqlValidatorScope.Resolve table, SqlQualified name) {
            return table.scope.equals(query.scope) ? (RexInputRef) query.convertExpression(name.identifier) : null;
        }
    }

    Converter(Validator validator, CatalogReader catalog, RelOptCluster cluster, Scalars scalars) {
        super(null, validator, catalog, cluster, Converter::refuse, CONFIG);
        this.names = validator;
        this.scalars = scalars;
        this.rowSets = new RowSets(validator, cluster);
        this.recursiveQueries = new RecursiveQueries(validator, cluster, this::convert);
    }

    /** Converts a query as a subquery would be, which leaves out the columns that only ORDER BY needs. */
    RelNode convert(SqlNode query) {
        return convertQueryRecursive(query, false, null).rel;
    }

    private static SqlRexConvertlet refuse(SqlCall call) {
        throw Errors.unsupported(call.getParserPosition(), call.getOperator().getName() + " in this place");
    }

    @Override
    protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard scope) {
        if (node instanceof SqlIdentifier name) {
            return outerColumn(name, scope);
        }
        RexNode scalar = scalars.convert(node, scope::convertExpression);
        if (scalar != null || !(node instanceof SqlCall call)) {
            return scalar;
        } else if (call.getOperator() instanceof AnyOperator any) {
            return any.convert(call, subquery(AnyOperator.query(call), scope), scope::convertExpression);
        } else if (call.getOperator() instanceof OuterColumn || OuterAggregate.isList(call)) {
            return scope.convertExpression(call.operand(0));
        } else if (call.getOperator() instanceof OuterAggregate aggregate) {
            return outerAggregate(aggregate);
        }
        return switch (call.getKind()) {
            case AS -> scope.convertExpression(call.operand(0));
            case OVER -> Windows.convert(call.operand(0), call.<SqlWindow>operand(1), scope::convertExpression);
            case SCALAR_QUERY -> RexSubQuery.scalar(subquery(call.operand(0), scope));
            case EXISTS -> RexSubQuery.exists(withoutColumns(subquery(call.operand(0), scope)));
            default -> null;
        };
    }

    private RelNode subquery(SqlNode query, Blackboard holder) {
        return outerRows.within(hasInput(holder) ? new Holder(holder) : OuterRows.EMPTY, () -> convert(query));
    }

    /** VALUES has no input, and shares its scope with the query around it. */
    private static boolean hasInput(Blackboard query) {
        return query.root != null;
    }

    private RexNode outerAggregate(OuterAggregate aggregate) {
        SqlValidatorScope owner = names.getWhereScope(aggregate.owner());
        return requireNonNull(outerRows.find(row -> row instanceof Holder holder && owner.equals(holder.query().scope)
                ? (RexInputRef) holder.query().convertExpression(aggregate.call())
                : null));
    }

    /** Drops what EXISTS never looks at. */
    private static RelNode withoutColumns(RelNode rel) {
        boolean ignored = (rel instanceof Project project
                        && Generators.within(project.getProjects()).isEmpty())
                || (rel instanceof Sort sort && sort.fetch == null && sort.offset == null);
        return ignored ? withoutColumns(rel.getInput(0)) : rel;
    }

    /** Converts a column of an enclosing query. Returns null for any other, which Calcite converts. */
    private @Nullable RexNode outerColumn(SqlIdentifier name, Blackboard current) {
        if (outerRows.depth() == 0 && !grouped.contains(current)) {
            return null;
        }
        SqlValidatorScope.ResolvedImpl resolved = new SqlValidatorScope.ResolvedImpl();
        SqlQualified qualified = current.scope.fullyQualify(name);
        current.scope.resolve(qualified.prefix(), NameMatcher.INSTANCE, false, resolved);
        SqlValidatorScope.Resolve table = resolved.only();
        if (!table.scope.equals(current.scope) || !hasInput(current)) {
            return requireNonNull(outerRows.find(row -> row.column(table, qualified)));
        } else if (grouped.contains(current)) {
            // Group keys never get here: Calcite looks them up first.
            throw Errors.at(
                    name.getParserPosition(),
                    SqlState.GROUPING_ERROR,
                    "column \"" + name + "\" must appear in GROUP BY or be used in an aggregate function");
        }
        return null;
    }

    /** Any right side may read the left one. The translator sees whether it does. */
    private RelNode join(SqlJoin join) {
        RelNode left = table(join.getLeft(), names.getJoinScope(join));
        RelNode right = outerRows.within(
                OuterRows.leftOf(
                        Nodes.map(Laterals.tables(join.getLeft()), table -> requireNonNull(names.getNamespace(table))),
                        left.getRowType()),
                () -> table(join.getRight(), names.getJoinScope(join)));
        RelNode product =
                LogicalJoin.create(left, right, List.of(), rexBuilder.makeLiteral(true), Set.of(), JoinRelType.INNER);
        SqlNode on = join.getCondition();
        if (on == null) {
            return product;
        }
        Blackboard pairs = createBlackboard(names.getJoinScope(join), null, false);
        pairs.setRoot(product, false);
        JoinRelType type = switch (join.getJoinType()) {
            case LEFT_SEMI_JOIN -> JoinRelType.SEMI;
            case LEFT_ANTI_JOIN -> JoinRelType.ANTI;
            default -> JoinRelType.valueOf(join.getJoinType().name());
        };
        // Calcite finds a table by counting those under a join, and does not look into a WITH query.
        RelNode counted = type.projectsRight()
                ? right
                : WithQuery.Definition.ofWith(right).use(0);
        return LogicalJoin.create(left, counted, List.of(), pairs.convertExpression(on), Set.of(), type);
    }

    private RelNode table(SqlNode from, SqlValidatorScope scope) {
        Blackboard table = createBlackboard(scope, null, false);
        convertFrom(table, from);
        return table.root();
    }

    /** Converts the count of LIMIT or OFFSET. */
    @Override
    public RexNode convertExpression(SqlNode count) {
        if (!Scalars.isStandalone(count)) {
            throw Errors.unsupported(count.getParserPosition(), "a column or subquery in LIMIT or OFFSET");
        }
        return scalars.convertStandalone(count);
    }

    @Override
    public RelRoot convertWith(SqlWith with, boolean top) {
        if (RecursiveQueries.isRecursive(with)) {
            return RelRoot.of(recursiveQueries.convert(with), SqlKind.SELECT);
        }
        int depth = outerRows.depth();
        for (SqlNode item : with.withList) {
            withQueries.put(
                    item,
                    new Named(
                            depth,
                            Suppliers.memoize(() -> WithQuery.Definition.ofWith(
                                    outerRows.at(depth, () -> convert(((SqlWithItem) item).query))))));
        }
        return convertQueryRecursive(with.body, top, null);
    }

    /** DISTINCT ON comes between the select list and ORDER BY, whose columns are all there by now. */
    @Override
    protected void convertOrder(
            SqlSelect select,
            Blackboard scope,
            RelCollation order,
            List<SqlNode> extraKeys,
            @Nullable SqlNode offset,
            @Nullable SqlNode fetch) {
        if (select instanceof DistinctOn distinct) {
            List<Integer> keys = new ArrayList<>();
            for (SqlNode key : distinct.keysInOrder()) {
                keys.add(convertOrderItem(
                                select,
                                key,
                                extraKeys,
                                RelFieldCollation.Direction.ASCENDING,
                                RelFieldCollation.NullDirection.LAST)
                        .getFieldIndex());
            }
            scope.setRoot(Form.over(scope.root(), new Form.FirstOfEach(keys, order)), false);
        }
        SqlNode count = WithTies.countOf(fetch);
        if (count != null) {
            if (order.getFieldCollations().isEmpty()) {
                throw Errors.at(count.getParserPosition(), SqlState.SYNTAX_ERROR, "WITH TIES needs an ORDER BY");
            }
            RexNode skipped = offset == null ? null : convertExpression(offset);
            scope.setRoot(Form.over(scope.root(), new Form.Leading(order, skipped, convertExpression(count))), false);
        }
        super.convertOrder(select, scope, order, extraKeys, offset, count == null ? fetch : null);
    }

    @Override
    protected void convertFrom(Blackboard scope, @Nullable SqlNode from, @Nullable List<String> columnNames) {
        if (from instanceof RecursionSeed seed) {
            scope.setRoot(recursiveQueries.workingRows(seed), true);
        } else if (from instanceof SqlJoin join) {
            scope.setRoot(join(join), false);
        } else if (from instanceof SqlWith || (from != null && from.getKind() == SqlKind.VALUES)) {
            scope.setRoot(convert(from), true);
        } else if (from instanceof SqlWithItem) {
            Named query = requireNonNull(withQueries.get(from));
            scope.setRoot(query.definition().get().use(outerRows.depth() - query.depth()), true);
        } else {
            RelOptTable table = from instanceof SqlIdentifier name ? sourceOf(name) : null;
            if (table != null) {
                scope.setRoot(LogicalTableScan.create(cluster, table, List.of()), true);
            } else {
                super.convertFrom(scope, from, columnNames);
            }
        }
    }

    /** Returns the table or file that the validator found for a name, which Calcite would look up again. */
    private @Nullable RelOptTable sourceOf(SqlIdentifier name) {
        SqlValidatorNamespace found = requireNonNull(names.getNamespace(name)).resolve();
        return found.getNode() == null
                        && found.getTable() instanceof RelOptTable table
                        && table.unwrap(Source.class) != null
                ? table
                : null;
    }

    @Override
    public RelNode convertValues(SqlCall values, @Nullable RelDataType target) {
        return rowSets.values(
                values,
                cell -> createBlackboard(names.getOverScope(values), null, false)
                        .convertExpression(cell));
    }

    @Override
    protected RelNode convertSetOp(SqlCall call) {
        return rowSets.setOperation(call, this::convert);
    }

    @Override
    protected RelNode createAggregate(
            Blackboard scope, ImmutableBitSet keys, ImmutableList<ImmutableBitSet> sets, List<AggregateCall> calls) {
        grouped.add(scope);
        return Groupings.of(scope.root(), keys, sets, calls);
    }
}
