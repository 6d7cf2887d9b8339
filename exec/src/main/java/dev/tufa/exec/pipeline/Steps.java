package dev.tufa.exec.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.expression.Conjunction;
import dev.tufa.exec.expression.Projection;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The streaming operators that only evaluate expressions. */
public final class Steps {
    private Steps() {}

    /** Keeps the rows that pass all of the filters, which are made once for each worker. */
    public static Flow filter(Flow input, Supplier<List<RowFilter>> filters) {
        return input.thenFilter(() -> filter(filters.get()));
    }

    /** As {@link #filter(Flow, Supplier)}, for filters that evaluate expressions, under the bindings they are given. */
    public static Flow filter(Context context, Flow input, Function<Bindings, List<RowFilter>> filters) {
        return input.thenFilter(() -> new Divider(context, bindings -> filter(filters.apply(bindings))));
    }

    /** Returns one worker's operator that keeps the rows that pass all of the filters. */
    public static Operator filter(List<RowFilter> filters) {
        Conjunction conjunction = new Conjunction(filters);
        return batch -> {
            SelectionVector kept = conjunction.select(batch);
            return kept.count() == 0 ? null : batch.select(kept);
        };
    }

    public static Flow project(Context context, Flow input, List<Expr> expressions) {
        Flow output = input.then(() -> projection(context, expressions));
        return Slicer.after(output, computedTypes(expressions))
                .clusteredOn(input.clusteredAmong(sourceColumns(expressions)));
    }

    private static Operator projection(Context context, List<Expr> expressions) {
        Function<Bindings, Operator> operators = bindings -> new Projection(expressions, bindings)::apply;
        return computedTypes(expressions).isEmpty()
                ? operators.apply(context.bindings())
                : new Divider(context, operators);
    }

    private static List<Type> computedTypes(List<Expr> expressions) {
        List<Type> types = new ArrayList<>();
        for (Expr expr : expressions) {
            if (!(expr instanceof Expr.ColumnRef)) {
                types.add(expr.type());
            }
        }
        return types;
    }

    /** Emits each batch once for each list of expressions. */
    public static Flow expand(Context context, Flow input, List<List<Expr>> projections) {
        return input.then(() -> new Expander(projections.stream()
                .map(expressions -> projection(context, expressions))
                .toList()));
    }

    /** Returns the input column that each expression merely passes on, or -1 where it computes something. */
    public static List<Integer> sourceColumns(List<Expr> expressions) {
        return Lists.transform(expressions, expr -> expr instanceof Expr.ColumnRef column ? column.index() : -1);
    }

    private static final class Expander implements Operator {
        private final List<Operator> projections;
        private @Nullable MaterializedBatch input;
        private int next;

        Expander(List<Operator> projections) {
            this.projections = projections;
        }

        @Override
        public @Nullable MaterializedBatch push(MaterializedBatch batch) {
            input = batch;
            next = 0;
            return resume();
        }

        @Override
        public @Nullable MaterializedBatch resume() {
            MaterializedBatch more =
                    next == 0 ? null : projections.get(next - 1).resume();
            return more != null || next == projections.size()
                    ? more
                    : projections.get(next++).push(requireNonNull(input));
        }
    }
}
