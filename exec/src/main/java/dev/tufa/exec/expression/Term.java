package dev.tufa.exec.expression;

import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.registry.Overload;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.List;

/** An expression and what compiling needs to know of it. {@link Terms} makes equal expressions the same object. */
final class Term {
    static final int NO_COLUMN = -1;
    static final int MANY_COLUMNS = -2;

    final Expr expr;
    /**
     * The operands to evaluate: nested ANDs and ORs are flattened, an IN has only the value that it tests, and a NAMED
     * lacks its name.
     */
    final List<Term> operands;

    final boolean canFail;
    final boolean isVolatile;
    /** Whether it is better to evaluate this for every row than to pick out the rows that need it. */
    final boolean isCheap;
    /** The one column that it reads, or {@link #NO_COLUMN} or {@link #MANY_COLUMNS}. */
    final int column;

    private final boolean readsText;

    Term(Expr expr, List<Term> operands) {
        boolean fails = expr instanceof Expr.Call call && Effects.canRaise(call);
        boolean changes = expr instanceof Expr.Call call && Effects.stability(call) == Overload.Stability.VOLATILE;
        boolean cheap = operands.isEmpty() || !isSlow(expr, operands.get(0));
        boolean text = expr instanceof Expr.ColumnRef && expr.type().kind() == Kind.VARCHAR;
        int read = expr instanceof Expr.ColumnRef reference ? reference.index() : NO_COLUMN;
        for (Term operand : operands) {
            fails |= operand.canFail;
            changes |= operand.isVolatile;
            cheap &= operand.isCheap;
            text |= operand.readsText;
            if (operand.column != NO_COLUMN) {
                read = read == NO_COLUMN || read == operand.column ? operand.column : MANY_COLUMNS;
            }
        }
        this.expr = expr;
        this.operands = operands;
        this.canFail = fails && !Effects.calls(expr, Function.TENTATIVE);
        this.isVolatile = changes;
        this.isCheap = cheap && !fails && !changes;
        this.readsText = text;
        this.column = read;
    }

    private static boolean isSlow(Expr call, Term firstOperand) {
        if (Effects.calls(call, Function.NAMED)) {
            return true;
        }
        boolean onText =
                call.type().kind().isBytes() || firstOperand.type().kind().isBytes();
        return onText && !Effects.calls(call, Function.EQUAL) && !Effects.calls(call, Function.NOT_EQUAL);
    }

    Type type() {
        return expr.type();
    }

    boolean calls(Function function) {
        return Effects.calls(expr, function);
    }

    boolean isConstant() {
        return column == NO_COLUMN && !isVolatile;
    }

    /** Whether this is a call whose value depends on one text column alone, and so on just its code if it has one. */
    boolean isFunctionOfText() {
        return column >= 0 && readsText && !isVolatile && expr instanceof Expr.Call;
    }
}
