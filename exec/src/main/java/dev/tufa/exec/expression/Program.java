package dev.tufa.exec.expression;

import com.google.common.base.Suppliers;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.Place;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.function.Casts;
import dev.tufa.exec.function.InList;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.function.Kernels;
import dev.tufa.exec.memory.Scratch;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.registry.Registry;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Steps that compute terms over a batch's selected rows, each term once. One worker adds terms, and then runs it. */
final class Program {
    /** What a program's rows are. */
    enum Input {
        /** An operator's batch. */
        ROWS,
        /** Values of the only column that the terms read, given as column 0. */
        VALUES,
        /** One row without columns. */
        NOTHING
    }

    /** Beyond this many operands, a CASE does better to narrow its rows as it goes. */
    private static final int MOST_BLENDED = 9;

    private final Terms terms;
    private final Bindings bindings;
    private final Input input;
    private final @Nullable Program parent;
    private final Map<Term, Step> compiled = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();
    /** Which of the parent's rows the present batch holds. */
    private SelectionVector parentRows = SelectionVector.all(0);

    Program(Terms terms, Bindings bindings, Input input) {
        this(terms, bindings, input, null);
    }

    private Program(Terms terms, Bindings bindings, Input input, @Nullable Program parent) {
        this.terms = terms;
        this.bindings = bindings;
        this.input = input;
        this.parent = parent;
    }

    /** Returns a program for some of this one's rows, which reuses the terms that this one has so far. */
    Program child() {
        return new Program(terms, bindings, input, this);
    }

    void run(MaterializedBatch batch) {
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).run(batch);
        }
    }

    void runChild(MaterializedBatch batch, SelectionVector rowsOfParent) {
        parentRows = rowsOfParent;
        run(batch);
    }

    /** Returns the step for a term, adding it if need be. Its value may carry the type of a free cast's operand. */
    Step add(Term term) {
        Step step = find(term);
        if (step == null) {
            step = isFreeCast(term) ? add(term.operands.get(0)) : append(compile(term));
            compiled.put(term, step);
        }
        return step;
    }

    /** As {@link #add}, for a value that leaves the program and so must carry the term's type. */
    Step addOutput(Term term) {
        Step step = add(term);
        Type type = term.type();
        return append(new Step() {
            @Override
            Vector compute(MaterializedBatch batch) {
                Vector value = step.value();
                Type actual = value.type();
                if (actual.kind() == type.kind()
                        && actual.precision() == type.precision()
                        && actual.children().equals(type.children())) {
                    return value;
                }
                Casts.relabel(value, type, scratch);
                return scratch;
            }
        });
    }

    /** Returns the step for a term that this program or an ancestor computes anyway. */
    @Nullable
    Step find(Term term) {
        Step own = compiled.get(term);
        Step inherited = own != null || parent == null || term.isConstant() ? null : parent.find(term);
        if (inherited == null) {
            return own;
        }
        Step step = append(new Step() {
            @Override
            Vector compute(MaterializedBatch batch) {
                return inherited.value().read(parentRows, scratch);
            }
        });
        compiled.put(term, step);
        return step;
    }

    private Step append(Step step) {
        // A constant is the same size however few rows a batch has.
        step.growIn((input == Input.NOTHING ? Scratch.UNDIVIDED : bindings.scratch()).workspace());
        steps.add(step);
        return step;
    }

    /** Kernels may go by a vector's kind, as packing a nested value does, so only integers may stand for each other. */
    private static boolean isFreeCast(Term term) {
        if (!term.calls(Function.CAST) && !term.calls(Function.ASSIGN)) {
            return false;
        }
        Type from = term.operands.get(0).type();
        Kind to = term.type().kind();
        return (from.kind() == to || (from.kind().isInteger() && to.isInteger())) && Casts.isFree(from, term.type());
    }

    private Step compile(Term term) {
        if (term.expr instanceof Expr.ColumnRef column) {
            return new Step.Read(input == Input.VALUES ? 0 : column.index());
        } else if (!(term.expr instanceof Expr.Call) || term.calls(Function.LOCAL_TIMESTAMP)) {
            return new ConstantStep(term.type(), () -> Constants.vector(List.of(term.expr), term.type(), bindings));
        } else if (term.isConstant() && input != Input.NOTHING) {
            return new ConstantStep(term.type(), () -> Constants.compute(terms, term, bindings));
        } else if (term.isFunctionOfText() && input == Input.ROWS && !testsForNull(term)) {
            Step column = add(terms.of(new Expr.ColumnRef(term.column, Type.VARCHAR)));
            return new DictionaryStep(column, new EntryResults(terms, term, bindings));
        }
        return compileCall(term, (Expr.Call) term.expr);
    }

    private static boolean testsForNull(Term term) {
        return (term.calls(Function.IS_NULL) || term.calls(Function.IS_NOT_NULL))
                && term.operands.get(0).expr instanceof Expr.ColumnRef;
    }

    private Step compileCall(Term term, Expr.Call call) {
        return switch (call.function()) {
            case AND, OR ->
                restIsCheap(term)
                        ? apply(term, call)
                        : new ShortCircuitStep(this, term.operands, call.function() == Function.OR);
            case CASE, COALESCE -> choice(term, call);
            case IN -> new Step.Apply(inList(call), add(term.operands.get(0)));
            case TENTATIVE -> new TentativeStep(new Branch(this, term.operands.get(0)));
            default -> apply(term, call);
        };
    }

    private Step apply(Term term, Expr.Call call) {
        Step[] operands = new Step[term.operands.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = add(term.operands.get(i));
        }
        Kernel kernel = call.function() == Function.NAMED ? Registry.kernel(call, bindings) : Kernels.of(call);
        return new Step.Apply(call.place() == null || !term.canFail ? kernel : located(kernel, call.place()), operands);
    }

    /** Returns a kernel whose errors about values name a place. */
    private static Kernel located(Kernel kernel, Place place) {
        return (in, count, out) -> {
            try {
                kernel.apply(in, count, out);
            } catch (TufaException e) {
                throw e.state().code().startsWith("22") ? place.locate(e) : e;
            }
        };
    }

    private Step choice(Term term, Expr.Call call) {
        Type type = term.type();
        boolean singleWord = !type.kind().isBytes() && !type.isWide();
        if (singleWord && term.operands.size() <= MOST_BLENDED && restIsCheap(term)) {
            return apply(term, call);
        }
        Step labels = term.calls(Function.CASE) ? Labels.compile(this, terms, term) : null;
        return labels != null ? labels : new ChoiceStep(this, term);
    }

    /** The first operand is evaluated for every row in any case. */
    private boolean restIsCheap(Term term) {
        for (Term operand : term.operands.subList(1, term.operands.size())) {
            if (!operand.isCheap && !compiled.containsKey(operand)) {
                return false;
            }
        }
        return true;
    }

    private Kernel inList(Expr.Call in) {
        Supplier<InList> list = Suppliers.memoize(() -> Constants.inList(in, bindings));
        return (values, count, out) -> list.get().apply(values, count, out);
    }
}
