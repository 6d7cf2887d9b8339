package dev.tufa.planner.function;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall.Operation;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.function.AggregateOperator.Definition;
import dev.tufa.planner.function.AggregateOperator.Form;
import dev.tufa.planner.function.AggregateOperator.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Collects the clauses of one call as the grammar meets them, and then builds the call. */
public final class CallClauses {
    private static final Set<Operation> VALUE_FUNCTIONS =
            Set.of(Operation.LAG, Operation.LEAD, Operation.FIRST_VALUE, Operation.LAST_VALUE, Operation.NTH_VALUE);

    private final SqlParserPos place;
    private final List<OrderItem> items = new ArrayList<>();
    private boolean distinct;
    private boolean withinGroup;
    private boolean ignoreNulls;
    private @Nullable SqlNode filter;
    private @Nullable SqlNode window;

    public CallClauses(SqlParserPos place) {
        this.place = place;
    }

    /** Returns a finished call of an aggregate with one more filter, for PIVOT. */
    public static SqlNode filtered(SqlCall call, SqlNode filter) {
        AggregateOperator operator = (AggregateOperator) call.getOperator();
        Form form = operator.form();
        CallClauses clauses = new CallClauses(call.getParserPosition());
        clauses.filter(filter);
        List<SqlNode> operands = new ArrayList<>(call.getOperandList());
        SqlNode condition = form.filtered()
                ? Operators.AND.createCall(clauses.place, filter, operands.remove(operands.size() - 1))
                : filter;
        if (form.arguments() > 0) {
            // The first argument is a conversion, whose own first operand is what was written.
            SqlCall first = (SqlCall) operands.get(0);
            operands.set(0, clauses.guarded(first.operand(0), first));
        }
        operands.add(condition);
        return new AggregateOperator(
                        operator.definition(), new Form(form.arguments(), form.distinct(), form.order(), true, false))
                .createCall(clauses.place, operands);
    }

    public void distinct() {
        distinct = true;
    }

    /** Takes an ORDER BY, from among the arguments or from WITHIN GROUP. */
    public void orderBy(List<SqlNode> written, boolean isWithinGroup) {
        if (!items.isEmpty()) {
            throw Errors.at(place, SqlState.SYNTAX_ERROR, "a call with WITHIN GROUP cannot have a second ORDER BY");
        }
        written.forEach(item -> items.add(OrderItem.of(item)));
        withinGroup = isWithinGroup;
    }

    public void ignoreNulls() {
        ignoreNulls = true;
    }

    public void filter(SqlNode condition) {
        filter = condition;
    }

    public void over(SqlNode specification) {
        window = specification;
    }

    /** Returns the call of any function, having checked that it takes these clauses. */
    public SqlNode call(SqlOperator function, List<SqlNode> arguments) {
        if (!(function instanceof AggregateOperator operator)) {
            if (window != null || ignoreNulls) {
                throw misplaced(window != null ? "OVER" : "IGNORE NULLS", "an aggregate or window function");
            }
            checkNotAggregating();
            return function.createCall(place, arguments);
        }
        String name = operator.definition().name();
        if (withinGroup && window == null && !distinct && HypotheticalRanks.NAMES.contains(name)) {
            checkNullTreatment(false);
            return new HypotheticalRanks(arguments, items, filter, place).call(name);
        }
        SqlNode call = operator.aggregate() == null
                ? windowFunction(operator.definition(), arguments)
                : aggregate(operator.definition(), operator.aggregate(), new ArrayList<>(arguments));
        return window == null ? call : SqlStdOperatorTable.OVER.createCall(place, call, window);
    }

    private void checkNotAggregating() {
        if (distinct || filter != null || !items.isEmpty()) {
            throw misplaced(distinct ? "DISTINCT" : filter != null ? "FILTER" : "ORDER BY in a call", "an aggregate");
        }
    }

    private TufaException misplaced(String clause, String needs) {
        return Errors.at(place, SqlState.WRONG_OBJECT_TYPE, clause + " needs " + needs);
    }

    private SqlNode windowFunction(Definition function, List<SqlNode> arguments) {
        if (!items.isEmpty()) {
            throw Errors.unsupported(
                    place, function.name() + (withinGroup ? " WITHIN GROUP" : " with its own ORDER BY"));
        }
        checkNotAggregating();
        checkNullTreatment(VALUE_FUNCTIONS.contains(function.operation()));
        Form form = new Form(arguments.size(), false, List.of(), false, ignoreNulls);
        return new AggregateOperator(function, form).createCall(place, arguments);
    }

    private void checkNullTreatment(boolean keepsNulls) {
        if (ignoreNulls && !keepsNulls) {
            throw misplaced("IGNORE NULLS", "lag, lead, first_value, last_value, nth_value, first, last or array_agg");
        }
    }

    private SqlNode aggregate(Definition function, AggregateFunction aggregate, List<SqlNode> arguments) {
        List<SortKey> order = builtInOrder(function, aggregate, arguments);
        if (arguments.isEmpty() && aggregate != AggregateFunction.COUNT) {
            throw Errors.at(place, SqlState.UNDEFINED_FUNCTION, "function " + function.name() + " needs an argument");
        }
        if (arguments.stream().anyMatch(RowFunctions::occurIn)) {
            throw Errors.unsupported(place, "a function that gives many rows, inside an aggregate,");
        }
        checkNullTreatment(aggregate.strictArguments() == 0);
        if (distinct) {
            orderDistinctValues(aggregate, arguments);
        }
        addDefaults(function, arguments);
        List<SqlNode> operands = converted(function, arguments);
        for (OrderItem item : items) {
            order.add(item.at(operands.size()));
            operands.add(guarded(item.value(), item.value()));
        }
        SqlNode condition = filter;
        if (ignoreNulls) {
            SqlNode present = Operators.IS_NOT_NULL.createCall(place, operands.get(0));
            condition = filter == null ? present : Operators.AND.createCall(place, filter, present);
        }
        if (condition != null) {
            operands.add(condition);
        }
        boolean once =
                aggregate == AggregateFunction.APPROX_COUNT_DISTINCT || (distinct && aggregate.heedsDuplicates());
        Form form = new Form(arguments.size(), once, order, condition != null, false);
        return new AggregateOperator(function, form).createCall(place, operands);
    }

    /** Returns the order that is part of the function's meaning. What WITHIN GROUP sorts may become an argument. */
    private List<SortKey> builtInOrder(Definition function, AggregateFunction aggregate, List<SqlNode> arguments) {
        Ordering ordering = function.ordering();
        boolean takesValue = ordering == Ordering.WITHIN_GROUP || ordering == Ordering.BY_VALUE_OR_WITHIN_GROUP;
        if (withinGroup && takesValue) {
            if (items.size() > 1) {
                throw Errors.at(place, SqlState.UNDEFINED_FUNCTION, function.name() + " sorts by one expression");
            }
            OrderItem item = items.remove(0);
            arguments.add(0, item.value());
            return new ArrayList<>(List.of(item.at(0)));
        } else if (withinGroup && aggregate != AggregateFunction.STRING_AGG) {
            throw misplaced("WITHIN GROUP", "percentile_cont, percentile_disc, mode, listagg or a rank");
        }
        List<SortKey> order = new ArrayList<>();
        switch (ordering) {
            case WITHIN_GROUP -> throw misplaced(function.name(), "WITHIN GROUP (ORDER BY ...)");
            case BY_VALUE, BY_VALUE_OR_WITHIN_GROUP -> {
                if (!items.isEmpty()) {
                    throw Errors.unsupported(place, "ORDER BY among the arguments of " + function.name());
                }
                order.add(new SortKey(0, false, false));
            }
            case LEAST_SECOND, GREATEST_SECOND ->
                order.add(new SortKey(1, ordering == Ordering.GREATEST_SECOND, false));
            case NONE -> {}
        }
        return order;
    }

    /** As in PostgreSQL, distinct values come sorted, and can be sorted by nothing but themselves. */
    private void orderDistinctValues(AggregateFunction aggregate, List<SqlNode> arguments) {
        for (OrderItem item : items) {
            if (arguments.stream().noneMatch(argument -> isSame(argument, item.value()))) {
                throw Errors.at(
                        item.value().getParserPosition(),
                        SqlState.INVALID_COLUMN_REFERENCE,
                        "in an aggregate with DISTINCT, ORDER BY expressions must appear among the arguments");
            }
        }
        if (aggregate == AggregateFunction.STRING_AGG || aggregate == AggregateFunction.ARRAY_AGG) {
            breakTies(arguments);
        }
    }

    /** Orders by the remaining arguments too, since DISTINCT does not keep the order of the rows. */
    private void breakTies(List<SqlNode> arguments) {
        for (SqlNode argument : arguments) {
            if (varies(argument) && items.stream().noneMatch(item -> isSame(argument, item.value()))) {
                items.add(OrderItem.of(argument));
            }
        }
    }

    private static boolean varies(SqlNode value) {
        return !(value instanceof SqlLiteral || value instanceof SqlDynamicParam);
    }

    /** Names are not resolved yet, so a plain one is taken to be the qualified one that ends in it. */
    private static boolean isSame(SqlNode left, SqlNode right) {
        if (left instanceof SqlIdentifier one && right instanceof SqlIdentifier other) {
            return (one.isSimple() || other.isSimple())
                    ? Util.last(one.names).equalsIgnoreCase(Util.last(other.names))
                    : one.toString().equalsIgnoreCase(other.toString());
        }
        return left.equalsDeep(right, Litmus.IGNORE);
    }

    private void addDefaults(Definition function, List<SqlNode> arguments) {
        if (function.aggregate() == AggregateFunction.ARG_FIRST && arguments.size() == 3) {
            throw Errors.unsupported(place, function.name() + " with a count");
        } else if (function.name().equals("median")) {
            if (arguments.size() > 1) {
                throw Errors.at(place, SqlState.UNDEFINED_FUNCTION, "median takes one argument; use quantile_cont");
            }
            arguments.add(SqlLiteral.createExactNumeric("0.5", place));
        } else if (function.aggregate() == AggregateFunction.STRING_AGG && arguments.size() == 1) {
            arguments.add(SqlLiteral.createCharString(",", place));
        }
    }

    /** Calcite gives an aggregate's arguments no conversion, so that goes into the syntax tree. */
    private List<SqlNode> converted(Definition function, List<SqlNode> arguments) {
        AggregateOperator plain =
                new AggregateOperator(function, new Form(arguments.size(), false, List.of(), false, false));
        List<SqlNode> operands = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            int index = i;
            ScalarOperator conversion = new ScalarOperator(
                    "argument " + (i + 1) + " of " + function.name(),
                    values -> plain.resolve(values).arguments().get(index));
            SqlNode value = conversion.createCall(place, arguments);
            boolean isFraction = i == 1
                    && function.aggregate() != null
                    && function.aggregate().takesFraction();
            operands.add(isFraction ? value : guarded(arguments.get(i), value));
        }
        return operands;
    }

    /** What is computed must not run on the rows that the filter rules out. A volatile filter cannot be asked twice. */
    private SqlNode guarded(SqlNode written, SqlNode value) {
        boolean safe = written instanceof SqlIdentifier || !varies(written);
        return filter == null || safe || Operators.isVolatile(filter)
                ? value
                : Operators.CASE.createCall(place, filter, value, SqlLiteral.createNull(place));
    }
}
