package dev.tufa.exec.expression;

import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.InList;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions that read no column, with the same kernels that rows go through. */
public final class Constants {
    private static final MaterializedBatch ONE_ROW = MaterializedBatch.borrowing(Schema.of(), new Column[0], 1);

    private Constants() {}

    /** Returns the logical value of an expression without columns. */
    public static @Nullable Object evaluate(Expr expr, Bindings bindings) {
        if (expr instanceof Expr.Literal literal) {
            return literal.value();
        } else if (expr instanceof Expr.Parameter parameter) {
            return bindings.value(parameter);
        } else if (Effects.calls(expr, Function.LOCAL_TIMESTAMP)) {
            return bindings.start(expr.type());
        }
        Terms terms = new Terms();
        return compute(terms, terms.of(expr), bindings).value(0);
    }

    /**
     * Turns constant subtrees into literals and drops operands that cannot matter. A subtree stays as it is if it
     * raises an error, is volatile, or depends on a parameter or the clock.
     */
    public static Expr fold(Expr expr) {
        return Folder.fold(expr);
    }

    /** Returns a call on literals as a literal, or as it is if that would be far larger. Throws the call's error. */
    public static Expr toLiteral(Expr.Call call) {
        return Folder.toLiteral(call);
    }

    /** Returns a term without columns as a vector of one row. */
    static Vector compute(Terms terms, Term term, Bindings bindings) {
        Program program = new Program(terms, bindings, Program.Input.NOTHING);
        Step result = program.addOutput(term);
        program.run(ONE_ROW);
        return result.value();
    }

    /** Returns expressions without columns, which are alike to {@code type}, as the rows of a vector. */
    static Vector vector(List<Expr> exprs, Type type, Bindings bindings) {
        Vector values = new Vector(type);
        for (Expr expr : exprs) {
            values.appendPhysical(Cells.toPhysical(expr.type().withNullable(true), evaluate(expr, bindings)));
        }
        return values;
    }

    static InList inList(Expr in, Bindings bindings) {
        return new InList(vector(Terms.items(in), in.operands().get(0).type(), bindings));
    }
}
