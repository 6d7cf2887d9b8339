package dev.tufa.planner.rewrite;

import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Folds constants and tidies boolean logic, by identities that hold for NULL too. */
public final class Simplifier {
    private Simplifier() {}

    public static Node apply(Node root) {
        return Nodes.mapExpressions(root, expr -> expr instanceof Expr.Call ? simplify(Constants.fold(expr)) : expr);
    }

    /** Simplifies an expression some of whose columns may have been replaced, perhaps by constants. */
    static Expr afterReplacing(Expr before, Expr after) {
        return after.equals(before) ? after : simplify(Constants.fold(after));
    }

    static Expr simplify(Expr expr) {
        if (!(expr instanceof Expr.Call call)) {
            return expr;
        }
        List<Expr> operands = Nodes.map(call.operands(), Simplifier::simplify);
        return switch (call.function()) {
            case AND -> Predicates.and(flatten(Function.AND, operands));
            case OR -> factor(flatten(Function.OR, operands));
            case NOT -> negate(operands.get(0));
            case IS_TRUE -> Predicates.isTrue(operands.get(0));
            case IS_NULL ->
                Predicates.isLiteral(operands.get(0), null)
                        ? Expr.Literal.TRUE
                        : Predicates.test(Function.IS_NULL, operands.get(0));
            default -> refold(call, operands);
        };
    }

    /** An operand that has only now become a literal may settle a CASE, or make the whole call constant. */
    private static Expr refold(Expr.Call call, List<Expr> operands) {
        Expr.Call rebuilt = call.withOperands(operands);
        boolean gained = countLiterals(operands) > countLiterals(call.operands());
        Expr folded = gained ? Constants.fold(rebuilt) : rebuilt;
        return folded instanceof Expr.Call remaining ? orNull(remaining) : folded;
    }

    private static int countLiterals(List<Expr> operands) {
        return Nodes.filter(operands, Expr.Literal.class::isInstance).size();
    }

    /** As in PostgreSQL, a NULL operand makes the others needless, so they raise no error. */
    private static Expr orNull(Expr.Call call) {
        boolean isNull = Nodes.any(call.operands(), operand -> Predicates.isLiteral(operand, null))
                && Predicates.isNullWith(call, new BitSet());
        return isNull ? new Expr.Literal(null, call.type()) : call;
    }

    /** Returns the operands of nested ANDs or ORs, without the constants that decide nothing. */
    private static List<Expr> flatten(Function connective, List<Expr> operands) {
        boolean identity = connective == Function.AND;
        List<Expr> flat = new ArrayList<>();
        for (Expr operand : operands) {
            if (Predicates.isLiteral(operand, !identity)) {
                return List.of(operand);
            } else if (Predicates.is(operand, connective)) {
                flat.addAll(operand.operands());
            } else if (!Predicates.isLiteral(operand, identity)) {
                flat.add(operand);
            }
        }
        return flat;
    }

    private static Expr negate(Expr expr) {
        if (expr instanceof Expr.Literal literal && literal.value() instanceof Boolean value) {
            return value ? Predicates.FALSE : Expr.Literal.TRUE;
        }
        if (!(expr instanceof Expr.Call call)) {
            return Predicates.test(Function.NOT, expr);
        }
        List<Expr> operands = call.operands();
        return switch (call.function()) {
            case NOT -> operands.get(0);
            case AND -> Predicates.or(flatten(Function.OR, Nodes.map(operands, Simplifier::negate)));
            case OR -> Predicates.and(flatten(Function.AND, Nodes.map(operands, Simplifier::negate)));
            default -> {
                Function opposite = call.function().opposite();
                yield opposite == null
                        ? Predicates.test(Function.NOT, call)
                        : new Expr.Call(opposite, operands, call.type());
            }
        };
    }

    /** Turns {@code (a AND b) OR (a AND c)} into {@code a AND (b OR c)}, which can bring out a join's keys. */
    private static Expr factor(List<Expr> disjuncts) {
        if (disjuncts.size() < 2) {
            return Predicates.or(disjuncts);
        }
        List<Expr> common = Nodes.filter(factors(disjuncts.get(0)), Predicates::isSafe);
        for (int i = 1; i < disjuncts.size() && !common.isEmpty(); i++) {
            common.retainAll(factors(disjuncts.get(i)));
        }
        if (common.isEmpty()) {
            return asList(disjuncts);
        }
        List<Expr> rests = new ArrayList<>();
        for (Expr disjunct : disjuncts) {
            rests.add(Predicates.and(Nodes.filter(factors(disjunct), factor -> !common.contains(factor))));
        }
        return Predicates.and(flatten(
                Function.AND, Nodes.concat(common, List.of(asList(flatten(Function.OR, rests))))));
    }

    private static List<Expr> factors(Expr expr) {
        return Predicates.is(expr, Function.AND) ? expr.operands() : List.of(expr);
    }

    /** Returns the OR of the disjuncts, as one IN if they all compare the same column with constants. */
    static Expr asList(List<Expr> disjuncts) {
        List<Expr> operands = new ArrayList<>();
        for (Expr disjunct : disjuncts) {
            boolean lists = Predicates.is(disjunct, Function.IN)
                    || (Predicates.is(disjunct, Function.EQUAL)
                            && Predicates.isConstant(disjunct.operands().get(1)));
            if (!lists || !(disjunct.operands().get(0) instanceof Expr.ColumnRef column)) {
                return Predicates.or(disjuncts);
            } else if (operands.isEmpty()) {
                operands.add(column);
            } else if (!operands.get(0).equals(column)) {
                return Predicates.or(disjuncts);
            }
            operands.addAll(disjunct.operands().subList(1, disjunct.operands().size()));
        }
        return disjuncts.size() < 2 ? Predicates.or(disjuncts) : new Expr.Call(Function.IN, operands, Type.BOOLEAN);
    }
}
