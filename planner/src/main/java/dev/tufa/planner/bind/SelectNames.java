package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.bind.FromColumns.Column;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.Operators;
import dev.tufa.planner.parse.Names;
import dev.tufa.planner.parse.Wildcards;
import dev.tufa.planner.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.ImmutableIntList;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites one SELECT so that it names nothing but input columns: stars, ordinals, aliases, merged columns and named
 * windows are all replaced by what they stand for.
 *
 * <p>An ORDER BY item that is just a name means an output column first. Anywhere else an input column comes first.
 */
final class SelectNames {
    private static final Set<SqlKind> DIRECTIONS = Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

    private final Validator validator;
    private final FromColumns fromColumns;
    private final SqlSelect select;
    private final boolean aggregate;
    private final List<String> labels = new ArrayList<>();
    private final List<SqlNode> values = new ArrayList<>();
    private @Nullable List<Column> inputs;

    SelectNames(Validator validator, FromColumns fromColumns, SqlSelect select) {
        this.validator = validator;
        this.fromColumns = fromColumns;
        this.select = select;
        this.aggregate = validator.isAggregate(select);
    }

    void resolve() {
        NamedWindows windows = new NamedWindows(select.getWindowList());
        resolveSelectList(new NameRewriter(this::inputOrEarlierItem, windows::resolve));
        SqlNode where = select.getWhere();
        if (where != null) {
            select.setWhere(new NameRewriter(this::inputOrPlainItem, windows::resolve).rewrite(where));
        }

        NameRewriter withAliases = new NameRewriter(this::inputOrOutput, windows::resolve);
        SqlNodeList groups = select.getGroup();
        boolean all = groups != null && groups.size() == 1 && Wildcards.isAll(groups.get(0));
        if (groups != null && all) {
            groups.clear();
            groups.addAll(plainValues());
        }
        boolean oneSet = groups != null
                && !all
                && GroupKeys.spellOut(groups, key -> groupKey(key, withAliases), this::qualified);
        if (select.getHaving() != null) {
            NameRewriter withoutWindows = new NameRewriter(this::inputOrOutput, window -> {
                throw Errors.at(
                        window.getParserPosition(),
                        SqlState.WINDOWING_ERROR,
                        "HAVING cannot hold a window function; use QUALIFY");
            });
            select.setHaving(qualified(withoutWindows.rewrite(select.getHaving())));
        }
        if (select.getQualify() != null) {
            select.setQualify(withAliases.rewrite(select.getQualify()));
        }
        if (select.getOrderList() != null) {
            resolveOrderList(select.getOrderList(), withAliases);
        }
        if (!select.getWindowList().isEmpty()) {
            select.getWindowList().clear();
        }
        if (groups != null && oneSet) {
            KeyedColumns.addTo(groups, select, validator.getWhereScope(select));
        }
    }

    /** Returns what an ORDER BY item sorts on. */
    static SqlNode withoutDirection(SqlNode key) {
        return key instanceof SqlCall call && key.isA(DIRECTIONS) ? withoutDirection(call.operand(0)) : key;
    }

    private void resolveSelectList(NameRewriter rewriter) {
        SqlNodeList items = select.getSelectList();
        for (SqlNode item : items) {
            SqlIdentifier star = Wildcards.starOf(item);
            SqlNode row = star == null ? Wildcards.rowOf(item) : null;
            if (row != null) {
                SqlNode value = rewriter.rewrite(row);
                addColumns(Stars.fieldsOf(value, typeOf(value)), row);
            } else if (star != null) {
                addColumns(new Stars(fromColumns, select.getFrom(), this::typeOf).expand(item, star, rewriter), star);
            } else {
                values.add(rewriter.rewrite(SqlUtil.stripAs(item)));
                labels.add(requireNonNull(SqlValidatorUtil.alias(item)));
            }
        }
        if (values.isEmpty()) {
            throw Errors.at(items.getParserPosition(), SqlState.SYNTAX_ERROR, "EXCLUDE leaves no column to select");
        }
        List<String> names = Names.distinguish(labels);
        items.clear();
        for (int i = 0; i < values.size(); i++) {
            SqlNode value = values.get(i);
            boolean named = value instanceof SqlIdentifier && names.get(i).equals(SqlValidatorUtil.alias(value));
            items.add(named ? value : SqlValidatorUtil.addAlias(value, names.get(i)));
        }
    }

    private void addColumns(List<Column> columns, SqlNode written) {
        for (Column column : columns) {
            labels.add(column.label());
            values.add(column.reference().apply(written.getParserPosition()));
        }
    }

    private Type typeOf(SqlNode value) {
        return Types.toTufa(validator.deriveType(validator.getWhereScope(select), value));
    }

    /** GROUP BY ALL groups by the items that read a column and hold no aggregate or window function. */
    private List<SqlNode> plainValues() {
        return values.stream()
                .filter(value -> readsInput(value)
                        && !validator.hasAggregate(value)
                        && !SqlUtil.containsCall(value, call -> call.isA(Set.of(SqlKind.OVER, SqlKind.GROUPING))))
                .toList();
    }

    private boolean readsInput(@Nullable SqlNode value) {
        return value instanceof SqlCall call
                ? !call.isA(SqlKind.QUERY) && call.getOperandList().stream().anyMatch(this::readsInput)
                : value instanceof SqlIdentifier name && isInput(name);
    }

    private void resolveOrderList(SqlNodeList keys, NameRewriter rewriter) {
        List<SqlNode> resolved = new ArrayList<>();
        for (SqlNode key : keys) {
            if (Wildcards.isAll(withoutDirection(key))) {
                values.forEach(value -> resolved.add(directed(key, all -> value)));
            } else {
                resolved.add(directed(key, value -> orderKey(value, rewriter)));
            }
        }
        keys.clear();
        keys.addAll(resolved);
    }

    /** Changes what an ORDER BY item sorts on, and keeps its direction. */
    private static SqlNode directed(SqlNode key, UnaryOperator<SqlNode> change) {
        return key instanceof SqlCall call && key.isA(DIRECTIONS)
                ? call.getOperator().createCall(call.getParserPosition(), directed(call.operand(0), change))
                : change.apply(key);
    }

    /** As in DuckDB, a number with places is a constant. Tableau groups by one to get no row for no input. */
    private SqlNode groupKey(SqlNode key, NameRewriter rewriter) {
        return key instanceof SqlNumericLiteral ordinal && ordinal.isInteger()
                ? output(ordinal, "GROUP BY")
                : rewriter.rewrite(key);
    }

    private SqlNode orderKey(SqlNode key, NameRewriter rewriter) {
        if (key instanceof SqlNumericLiteral ordinal) {
            return output(ordinal, "ORDER BY");
        }
        SqlNode output = key instanceof SqlIdentifier name ? output(name) : null;
        return output != null ? output : rewriter.rewrite(key);
    }

    private SqlNode output(SqlNumericLiteral ordinal, String clause) {
        BigDecimal number = ordinal.getValueAs(BigDecimal.class);
        if (!ordinal.isInteger() || number.signum() <= 0 || number.compareTo(BigDecimal.valueOf(values.size())) > 0) {
            throw Errors.at(
                    ordinal.getParserPosition(),
                    SqlState.INVALID_COLUMN_REFERENCE,
                    "%s position %s is not in the select list, which has %d items"
                            .formatted(clause, number, values.size()));
        }
        return values.get(number.intValue() - 1);
    }

    private @Nullable SqlNode output(SqlIdentifier name) {
        SqlNode found = null;
        List<Integer> items = ImmutableIntList.identity(labels.size());
        for (int i : name.isSimple() ? ImplicitNames.find(items, labels::get, name.getSimple()) : List.<Integer>of()) {
            if (found != null && !qualified(found).equalsDeep(qualified(values.get(i)), Litmus.IGNORE)) {
                throw Errors.at(
                        name.getParserPosition(),
                        SqlState.AMBIGUOUS_COLUMN,
                        "\"" + name + "\" is ambiguous: the select list has more than one; use its position");
            }
            found = values.get(i);
        }
        return found;
    }

    private SqlNode qualified(SqlNode value) {
        return validator.expand(value, validator.getWhereScope(select));
    }

    private SqlNode inputOrEarlierItem(SqlIdentifier name) {
        SqlNode item = aliased(name);
        return item != null ? item : input(name);
    }

    private SqlNode inputOrPlainItem(SqlIdentifier name) {
        SqlNode item = aliased(name);
        return item != null ? item : unmerged(name);
    }

    /** In the select list and WHERE, an item's alias counts only if no query around has such a column. */
    private @Nullable SqlNode aliased(SqlIdentifier name) {

        boolean isAlias = name.isSimple()
                && isLabel(name.getSimple())
                && !isInput(name)
                && validator
                        .getWhereScope(select)
                        .findQualifyingTableNames(name.getSimple(), name, NameMatcher.INSTANCE)
                        .isEmpty();
        SqlNode earlier = isAlias ? output(name) : null;
        if (earlier != null && Operators.isVolatile(earlier)) {
            throw Errors.unsupported(name.getParserPosition(), "using the volatile item \"" + name + "\" again");
        }
        return earlier;
    }

    private boolean isLabel(String name) {
        for (String label : labels) {
            if (label.equalsIgnoreCase(name)) {
                return true;
            }
        }
        return false;
    }

    private SqlNode inputOrOutput(SqlIdentifier name) {
        SqlNode output = isInput(name) ? null : output(name);
        return output != null ? output : input(name);
    }

    private SqlNode input(SqlIdentifier name) {
        return aggregate && !isInput(name)
                ? OuterColumn.OPERATOR.createCall(name.getParserPosition(), qualified(unmerged(name)))
                : unmerged(name);
    }

    private SqlNode unmerged(SqlIdentifier name) {
        return fromColumns.anyMerged() ? fromColumns.unmerge(inputs(), name, validator.getWhereScope(select)) : name;
    }

    private boolean isInput(SqlIdentifier name) {
        if (!name.isSimple()) {
            return FromColumns.table(select.getFrom(), qualifier(name)) != null;
        }
        return fromColumns.offers(select.getFrom(), name.getSimple());
    }

    private List<Column> inputs() {
        if (inputs == null) {
            inputs = fromColumns.of(select.getFrom());
        }
        return inputs;
    }

    static String qualifier(SqlIdentifier name) {
        return name.names.get(name.names.size() - 2);
    }
}
