package dev.tufa.exec.expression;

import com.google.common.collect.Lists;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.registry.Registry;
import dev.tufa.exec.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Interns expressions from the leaves up, so that no subtree is hashed twice. Volatile ones are never shared. */
final class Terms {
    private record CallKey(Function function, Type type, List<Term> operands, List<Expr> items) {}

    private final Map<Object, Term> known = new HashMap<>();

    /** The subjects of the expression that is being read, by their numbers. */
    private final Map<Expr, Term> subjects = new HashMap<>();

    private int depth;

    Term of(Expr expr) {
        depth++;
        Term term = Effects.calls(expr, Function.SUBJECT) ? subject(expr.operands()) : termOf(expr);
        if (--depth == 0) {
            subjects.clear();
        }
        return term;
    }

    private Term subject(List<Expr> operands) {
        Term term = subjects.get(operands.get(1));
        if (term == null) {
            term = of(operands.get(0));
            subjects.put(operands.get(1), term);
        }
        return term;
    }

    private Term termOf(Expr expr) {
        if (!(expr instanceof Expr.Call call)) {
            Object key = expr instanceof Expr.ColumnRef column ? column.index() : expr;
            return known.computeIfAbsent(key, unused -> new Term(expr, List.of()));
        }
        Function function = call.function();
        List<Expr> evaluated = switch (function) {
            case AND, OR -> flatten(call, function);
            case IN -> call.operands().subList(0, 1);
            case NAMED -> Registry.arguments(call);
            default -> call.operands();
        };
        List<Term> operands = new ArrayList<>(evaluated.size());
        for (Expr operand : evaluated) {
            operands.add(of(operand));
        }
        return function == Function.NULLIF ? nullIf(call, operands) : intern(call, operands);
    }

    /** Returns the operands of nested calls of AND or of OR, in order; or just the expression if it is no such call. */
    static List<Expr> flatten(Expr expr, Function connective) {
        List<Expr> leaves = new ArrayList<>();
        Deque<Expr> pending = new ArrayDeque<>(List.of(expr));
        while (!pending.isEmpty()) {
            Expr next = pending.pop();
            if (Effects.calls(next, connective)) {
                Lists.reverse(next.operands()).forEach(pending::push);
            } else {
                leaves.add(next);
            }
        }
        return leaves;
    }

    /** Returns the items of an IN. */
    static List<Expr> items(Expr in) {
        return in.operands().subList(1, in.operands().size());
    }

    /** Makes a term of a call whose operands are already terms. */
    Term call(Function function, Type type, List<Term> operands) {
        return intern(new Expr.Call(function, Lists.transform(operands, operand -> operand.expr), type), operands);
    }

    private Term nullIf(Expr.Call call, List<Term> operands) {
        Term equal = call(Function.EQUAL, Type.BOOLEAN, operands);
        Term missing = of(new Expr.Literal(null, call.type().withNullable(true)));
        return call(Function.CASE, call.type(), List.of(equal, missing, operands.get(0)));
    }

    private Term intern(Expr.Call call, List<Term> operands) {
        Term term = new Term(call, operands);
        if (term.isVolatile) {
            return term;
        }
        List<Expr> items = switch (call.function()) {
            case IN -> items(call);
            case NAMED -> call.operands().subList(0, 1);
            default -> List.of();
        };
        return known.computeIfAbsent(new CallKey(call.function(), call.type(), operands, items), unused -> term);
    }
}
