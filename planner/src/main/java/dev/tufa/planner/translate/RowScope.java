package dev.tufa.planner.translate;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.Marker;
import dev.tufa.planner.function.OuterReference;
import dev.tufa.planner.function.RexTranslator;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Extension;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.Util;

/** Translates expressions over one input, which grows by a join for each subquery and a window for each OVER. */
final class RowScope {
    private final RelTranslator translator;
    private final Columns columns;
    private final List<Integer> fields;

    /** The column of each window function and generator. */
    private final Map<RexNode, Expr> results = new HashMap<>();

    private Node node;

    RowScope(RelTranslator translator, Relation input) {
        this.translator = translator;
        this.columns = translator.columns();
        this.fields = input.fields();
        this.node = input.node();
    }

    static boolean hasSubquery(RexNode rex) {
        return rex instanceof RexSubQuery
                || (rex instanceof RexCall call && Nodes.any(call.getOperands(), RowScope::hasSubquery));
    }

    Node filter(RexNode condition) {
        List<RexNode> conjuncts = RexUtil.flattenAnd(List.of(condition));
        // Safe conjuncts go first, so that subqueries run for as few rows as possible.
        List<RexNode> rest = new ArrayList<>();
        List<Expr> safe = new ArrayList<>();
        for (RexNode conjunct : conjuncts) {
            Expr plain = hasSubquery(conjunct) ? null : expression(conjunct);
            if (plain != null && Predicates.isSafe(plain)) {
                safe.add(plain);
            } else {
                rest.add(conjunct);
            }
        }
        node = Node.Filter.of(node, safe);
        for (RexNode conjunct : rest) {
            Expr test = expression(conjunct);
            node = Node.Filter.of(node, List.of(test));
        }
        return node;
    }

    Relation project(List<RexNode> projects) {
        addWindows(projects);
        addGenerators(Generators.within(projects));
        List<Expr> expressions = Nodes.map(projects, this::expression);
        Extension extension = new Extension(columns, node);
        List<Integer> outputs = extension.columns(expressions);
        return new Relation(extension.node(), outputs);
    }

    Expr expression(RexNode rex) {
        return expression(rex, Expr.Literal.TRUE);
    }

    /** Takes a predicate that is TRUE for the rows on which the expression is evaluated. */
    private Expr expression(RexNode rex, Expr reached) {
        // Each subquery is a stand-in column at first, as its guard can be read only from the whole expression.
        List<RexSubQuery> subqueries = new ArrayList<>();
        List<Integer> standIns = new ArrayList<>();
        Expr expr = RexTranslator.translate(rex, leaf -> {
            if (!(leaf instanceof RexSubQuery subquery)) {
                return column(leaf);
            } else if (!subqueries.contains(subquery)) {
                subqueries.add(subquery);
                standIns.add(columns.add(Types.toTufa(subquery.getType())));
            }
            return columns.ref(standIns.get(subqueries.indexOf(subquery)));
        });
        for (int i = 0; i < subqueries.size(); i++) {
            int standIn = standIns.get(i);
            Expr own = Guards.of(expr, standIn, Ids.setOf(standIns));
            Expr guard = Predicates.isLiteral(reached, true) ? own : Predicates.and(List.of(reached, own));
            Expr value = attach(subqueries.get(i), guard);
            expr = expr.mapColumns(column -> column.index() == standIn ? value : column);
        }
        return expr;
    }

    private Expr column(RexNode leaf) {
        if (leaf instanceof RexInputRef input) {
            return columns.ref(fields.get(input.getIndex()));
        } else if (leaf instanceof RexCall call && call.getOperator() instanceof OuterReference outer) {
            return translator.outerColumn(outer);
        }
        Expr result = results.get(leaf);
        if (result == null) {
            Marker marker = Marker.of(leaf);
            throw TufaException.unsupported(
                    (marker != null ? marker.getName() : "the expression " + leaf) + " in this place");
        }
        return result;
    }

    private Expr attach(RexSubQuery subquery, Expr guard) {
        List<Expr> operands = Nodes.map(subquery.getOperands(), operand -> expression(operand, guard));
        Subqueries.Attached attached = new Subqueries(columns, node, guard, translator.timing())
                .attach(subquery, operands, translator.subquery(subquery.rel, fields));
        node = attached.node();
        return attached.value();
    }

    /** As in PostgreSQL, the generators of one select list run side by side, after its windows. */
    private void addGenerators(List<RexCall> calls) {
        if (calls.isEmpty()) {
            return;
        }
        List<List<Expr>> arguments = Nodes.map(calls, call -> Nodes.map(call.getOperands(), this::expression));
        Extension extension = new Extension(columns, node);
        List<Generator> generators = new ArrayList<>();
        List<Integer> ids = new ArrayList<>();
        for (RexCall call : calls) {
            Type type = Types.toTufa(call.getType());
            List<Expr> operands = arguments.get(ids.size());
            List<Expr> items = calls.size() == 1 ? Generators.listedItems(call, operands) : List.of();
            generators.add(
                    items.isEmpty()
                            ? requireNonNull(Marker.of(call)).toGenerator(extension.columns(operands), type)
                            : new Generator(Generator.Operation.ITEMS, extension.columns(items), type));
            ids.add(columns.add(type));
            results.put(call, columns.ref(Util.last(ids)));
        }
        node = new Node.Generate(extension.node(), ids, generators);
    }

    private void addWindows(List<RexNode> projects) {
        Set<RexOver> calls = new LinkedHashSet<>();
        for (RexNode project : projects) {
            findWindows(project, calls);
        }
        if (calls.isEmpty()) {
            return;
        }
        Map<RexNode, Expr> inputs = new HashMap<>();
        for (RexOver call : calls) {
            for (RexNode input : WindowCalls.inputsOf(call)) {
                inputs.computeIfAbsent(input, this::expression);
            }
        }
        Extension extension = new Extension(columns, node);
        WindowCalls windows = new WindowCalls(columns, input -> extension.column(requireNonNull(inputs.get(input))));
        for (RexOver call : calls) {
            results.put(call, columns.ref(windows.add(call)));
        }
        node = windows.over(extension.node());
    }

    private static void findWindows(RexNode rex, Set<RexOver> calls) {
        if (rex instanceof RexOver over) {
            calls.add(over);
        } else if (rex instanceof RexCall call) {
            for (RexNode operand : call.getOperands()) {
                findWindows(operand, calls);
            }
        }
    }
}
