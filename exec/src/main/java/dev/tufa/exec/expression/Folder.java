package dev.tufa.exec.expression;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.registry.Overload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Folds constants and simplifies logic, in ways that hold for NULL and NaN and never add an error. */
final class Folder {

    private static final int ALWAYS_FOLDED_BYTES = 4096;
    private static final int BYTES_PER_OPERAND = 32;

    private Folder() {}

    static Expr fold(Expr expr) {
        if (!(expr instanceof Expr.Call call)) {
            return expr;
        }
        Function function = call.function();
        boolean connective = function == Function.AND || function == Function.OR;
        List<Expr> operands = new ArrayList<>();
        boolean literals = Effects.stability(call) == Overload.Stability.IMMUTABLE;
        for (Expr operand : connective ? Terms.flatten(call, function) : call.operands()) {
            Expr folded = fold(operand);
            operands.add(folded);
            literals &= folded instanceof Expr.Literal;
        }
        Expr.Call rebuilt = call.withOperands(operands);
        if (literals) {
            return evaluate(rebuilt);
        }
        return switch (function) {
            case AND, OR -> connective(rebuilt, function == Function.OR);
            case NOT -> not(rebuilt);
            case CASE -> cases(rebuilt);
            case COALESCE -> coalesce(rebuilt);
            default -> rebuilt;
        };
    }

    private static Expr evaluate(Expr.Call call) {
        try {
            return toLiteral(call);
        } catch (TufaException e) {
            return call; // it is an error only if a row reaches it
        }
    }

    static Expr toLiteral(Expr.Call call) {
        Terms terms = new Terms();
        Vector result = Constants.compute(terms, terms.of(call), Bindings.NONE);
        if (outgrowsOperands(result, call)) {
            return call;
        }
        Object value = result.value(0);
        return new Expr.Literal(value, value == null ? call.type().withNullable(true) : call.type());
    }

    /** A literal stays in the plan cache, which counts on plans being in proportion to their text. */
    private static boolean outgrowsOperands(Vector result, Expr.Call call) {
        long excess = bytesOf(result) - ALWAYS_FOLDED_BYTES;
        for (int i = 0; excess > 0 && i < call.operands().size(); i++) {
            Expr operand = call.operands().get(i);
            excess -= BYTES_PER_OPERAND + bytesOf(Constants.vector(List.of(operand), operand.type(), Bindings.NONE));
        }
        return excess > 0;
    }

    private static long bytesOf(Vector single) {
        return single.type().kind().isBytes() ? single.ends()[0] - single.starts()[0] : 0;
    }

    private static boolean is(Expr expr, @Nullable Object value) {
        return expr instanceof Expr.Literal literal && Objects.equals(literal.value(), value);
    }

    private static Expr connective(Expr.Call call, boolean deciding) {
        List<Expr> kept = new ArrayList<>();
        for (Expr operand : call.operands()) {
            if (is(operand, deciding)) {
                return operand;
            } else if (!is(operand, !deciding)) {
                kept.add(operand);
            }
        }
        return withOperands(call, kept);
    }

    private static Expr not(Expr.Call call) {
        if (!(call.operands().get(0) instanceof Expr.Call operand)) {
            return call;
        }
        Function opposite = operand.function().opposite();
        if (opposite != null) {
            return new Expr.Call(opposite, operand.operands(), call.type());
        }
        return operand.function() == Function.NOT ? operand.operands().get(0) : call;
    }

    private static Expr cases(Expr.Call call) {
        List<Expr> operands = call.operands();
        List<Expr> kept = new ArrayList<>();
        int arm = 0;
        for (; arm < operands.size() - 1 && !is(operands.get(arm), true); arm += 2) {
            if (!(operands.get(arm) instanceof Expr.Literal)) {
                kept.addAll(operands.subList(arm, arm + 2));
            }
        }
        kept.add(operands.get(Math.min(arm + 1, operands.size() - 1)));
        return withOperands(call, kept);
    }

    private static Expr coalesce(Expr.Call call) {
        List<Expr> kept = new ArrayList<>();
        for (Expr operand : call.operands()) {
            if (!is(operand, null)) {
                kept.add(operand);
                if (operand instanceof Expr.Literal) {
                    break;
                }
            }
        }
        return withOperands(call, kept);
    }

    /** Returns the call with fewer operands, or its only one as the call's type. */
    private static Expr withOperands(Expr.Call call, List<Expr> operands) {
        if (operands.size() > 1) {
            return call.withOperands(operands);
        }
        Expr only = operands.get(0);
        if (only.type().withNullable(true).equals(call.type().withNullable(true))) {
            return only;
        }
        Expr.Call cast = Expr.Call.of(Function.CAST, call.type(), only);
        return only instanceof Expr.Literal ? evaluate(cast) : cast;
    }
}
