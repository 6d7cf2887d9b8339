package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;
import static org.apache.calcite.util.Static.RESOURCE;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.planner.function.BoundText;
import dev.tufa.planner.function.Literals;
import dev.tufa.planner.parse.Dialect;
import dev.tufa.planner.parse.RecursionSeed;
import dev.tufa.planner.type.Types;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.AliasNamespace;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SetopNamespace;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Litmus;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, for scopes and grouping. Types come from our operators, and names from {@link SelectNames}. */
final class Validator extends SqlValidatorImpl implements BoundText.Parameters {
    private static final SqlValidator.Config CONFIG = SqlValidator.Config.DEFAULT
            .withConformance(Dialect.INSTANCE)
            .withIdentifierExpansion(true)
            .withCallRewrite(false)
            .withTypeCoercionEnabled(false)
            .withDefaultNullCollation(NullCollation.HIGH);

    private final Scalars scalars;
    private final FromColumns fromColumns = new FromColumns(this);
    private final Set<SqlJoin> validJoins = Sets.newIdentityHashSet();
    private final WithNames withNames = new WithNames();
    private final Reshaping reshaping = new Reshaping(this, withNames, super::performUnconditionalRewrites);
    private final Misspellings misspellings = new Misspellings();
    private boolean finished;

    Validator(CatalogReader catalog, Scalars scalars) {
        super(SqlStdOperatorTable.instance(), catalog, Types.FACTORY, CONFIG);
        this.scalars = scalars;
    }

    @Override
    public SqlNode validate(SqlNode query) {
        SqlNode valid = super.validate(query);
        finished = true;
        return valid;
    }

    /** A valid tree has only qualified names, yet the converter asks for them again and again. */
    @Override
    public SqlNode expand(SqlNode expression, SqlValidatorScope scope) {
        return finished ? expression : super.expand(expression, scope);
    }

    @Override
    public SqlNode expandOrderExpr(SqlSelect select, SqlNode key) {
        return key;
    }

    @Override
    public SqlNodeList expandStar(SqlNodeList items, SqlSelect select, boolean includeSystemColumns) {
        return items;
    }

    /** Qualifying a name has checked it. */
    @Override
    public void validateIdentifier(SqlIdentifier name, SqlValidatorScope scope) {}

    @Override
    public RelDataType deriveType(SqlValidatorScope scope, SqlNode node) {
        Checkpoint.check();
        if (node instanceof SqlLiteral literal && literal.getTypeName() != SqlTypeName.SYMBOL) {
            RelDataType type = Literals.convert(literal).getType();
            // Calcite's DESC and NULLS FIRST look up the type of a text operand.
            setValidatedNodeType(literal, type);
            return type;
        }
        return node instanceof SqlDynamicParam parameter ? convert(parameter).getType() : super.deriveType(scope, node);
    }

    @Override
    public RexNode convert(SqlDynamicParam parameter) {
        return scalars.parameter(parameter);
    }

    /** Parameters have their values' types, and each operator gives a NULL its own. */
    @Override
    protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {}

    /** {@link Literals} checks a literal as it reads it. */
    @Override
    public void validateLiteral(SqlLiteral literal) {}

    /** A name without parentheses is always a column, even {@code user} or {@code pi}. */
    @Override
    public @Nullable SqlCall makeNullaryCall(SqlIdentifier name) {
        return null;
    }

    /** Calcite reports here what each name resolved to. A plain name that found a numbered column fits several. */
    @Override
    public void setOriginal(SqlNode resolved, SqlNode written) {
        if (resolved instanceof SqlIdentifier column
                && written instanceof SqlIdentifier name
                && Util.last(column.names).length() > Util.last(name.names).length()
                && NameMatcher.INSTANCE.matches(Util.last(column.names), Util.last(name.names))) {
            throw newValidationError(name, RESOURCE.columnAmbiguous(Util.last(name.names)));
        }
        super.setOriginal(resolved, written);
    }

    @Override
    protected void registerNamespace(
            @Nullable SqlValidatorScope scope, @Nullable String alias, SqlValidatorNamespace table, boolean nullable) {
        SqlValidatorNamespace ours = table instanceof AliasNamespace
                ? new RenamedColumns(
                        this, (SqlCall) requireNonNull(table.getNode()), requireNonNull(table.getEnclosingNode()))
                : table;
        super.registerNamespace(scope, alias, ours, nullable);
    }

    @Override
    protected SetopNamespace createSetopNamespace(SqlCall operation, SqlNode enclosing) {
        return new SetOperands(this, operation, enclosing);
    }

    @Override
    protected void validateSelect(SqlSelect select, RelDataType target) {
        if (select.getFrom() instanceof SqlJoin join) {
            Laterals.widen(
                    join,
                    this,
                    query -> query instanceof SqlSelect inner
                            ? ((SelectScope) getWhereScope(inner)).getParent()
                            : getOverScope(query));
        }
        super.validateSelect(select, target);
    }

    /** Calcite's rules for the types in a RANGE frame are not ours, so it checks the frame as one of ROWS. */
    @Override
    public void validateWindow(SqlNode window, SqlValidatorScope scope, @Nullable SqlCall call) {
        boolean isRange = window instanceof SqlWindow written && !written.isRows();
        super.validateWindow(isRange ? NamedWindows.asRows((SqlWindow) window) : window, scope, call);
    }

    @Override
    public void validateWithItem(SqlWithItem item) {
        SqlNodeList given = item.columnList;
        if (given != null) {
            SqlParserPos place = given.getParserPosition();
            List<String> all = RenamedColumns.namesOf(item.name, given, getValidatedNodeType(item.query));
            item.columnList = new SqlNodeList(Lists.transform(all, name -> new SqlIdentifier(name, place)), place);
        }
        super.validateWithItem(item);
        if (item instanceof RecursionSeed) {
            SqlValidatorNamespace seed = requireNonNull(getNamespace(item));
            seed.setType(RecursiveQueries.widen(seed.getRowType()));
        }
    }

    @Override
    protected @Nullable SqlNode performUnconditionalRewrites(@Nullable SqlNode node, boolean underFrom) {
        return reshaping.rewrite(node, underFrom);
    }

    /** Translates an error of this query, given the names of the database's tables. */
    TufaException explain(CalciteException error, List<String> tables) {
        return misspellings.explain(
                ValidationErrors.translate(error),
                Stream.concat(tables.stream(), withNames.names().stream()).toList());
    }

    @Override
    protected void validateFrom(SqlNode from, RelDataType target, SqlValidatorScope scope) {
        super.validateFrom(from, target, scope);
        if (from.getKind() == SqlKind.AS) {
            misspellings.saw(
                    requireNonNull(SqlValidatorUtil.alias(from)),
                    requireNonNull(getNamespace(from)).getRowType());
        }
    }

    @Override
    protected void validateJoin(SqlJoin join, SqlValidatorScope scope) {
        if (!validJoins.add(join)) {
            return;
        }
        validateFrom(join.getLeft(), unknownType, getJoinScope(join));
        try {
            validateFrom(join.getRight(), unknownType, getJoinScope(join));
        } catch (CalciteException e) {
            Laterals.refuseImplicit(join, ValidationErrors.translate(e), this);
            throw e;
        }
        if (join.isNatural() || join.getCondition() != null) {
            new FieldNames(getJoinScope(join)).resolve(join);
            fromColumns.spellOutCondition(join);
        }
        super.validateJoin(join, scope);
    }

    /** This is the first step after FROM, and so the first at which the input columns are known. */
    @Override
    protected void validateWhereClause(SqlSelect select) {
        OuterAggregate.checkGiven(select, getWhereScope(select));
        new FieldNames(getWhereScope(select)).resolve(select);
        new SelectNames(this, fromColumns, select).resolve();
        super.validateWhereClause(select);
    }

    /** Calcite's own check also refuses a window function inside a subquery. */
    @Override
    protected void validateHavingClause(SqlSelect select) {
        SqlNode having = select.getHaving();
        if (having != null) {
            SqlValidatorScope scope = getSelectScope(select);
            having.validateExpr(this, scope);
            scope.validateExpr(having);
        }
    }

    @SuppressWarnings("deprecation") // Calcite's finder of aggregates has no other way in.
    boolean hasAggregate(SqlNode expression) {
        return isAggregate(expression);
    }

    /** Keys that are in the select list are valid already. Under DISTINCT, Calcite would refuse one with OVER. */
    @Override
    protected void validateOrderList(SqlSelect select) {
        SqlNodeList keys = select.getOrderList();
        if (keys == null || keys.isEmpty()) {
            return;
        }
        select.setOrderBy((SqlNodeList) expand(keys, getOrderScope(select)));
        for (SqlNode key : requireNonNull(select.getOrderList())) {
            SqlNode value = SelectNames.withoutDirection(key);
            if (select.getSelectList().stream()
                    .noneMatch(item -> SqlUtil.stripAs(item).equalsDeep(value, Litmus.IGNORE))) {
                value.validateExpr(this, getOrderScope(select));
                getOrderScope(select).validateExpr(value);
                if (!isAggregate(select) && hasAggregate(value)) {
                    throw newValidationError(value, RESOURCE.aggregateIllegalInOrderBy());
                }
            }
        }
    }
}
