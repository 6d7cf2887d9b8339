package dev.tufa.exec.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.expression.Conjunction;
import dev.tufa.exec.expression.Projection;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.plan.Expr;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The streaming operators that only evaluate expressions. */
public final class Steps {
    private Steps() {}

    /** Keeps the rows that pass all of the filters, which are made once for each worker. */
    public static Flow filter(Flow input, Supplier<List<RowFilter>> filters) {
        Supplier<Operator> operator = () -> {
            Conjunction conjunction = new Conjunction(filters.get());
            return batch -> {
                SelectionVector kept = conjunction.select(batch);
                return kept.count() == 0 ? null : batch.select(kept);
            };
        };
        return input.then(operator).clusteredOn(input.clustered());
    }

    public static Flow project(Context context, Flow input, List<Expr> expressions) {
        return input.then(() -> new Projection(expressions, context.bindings())::apply)
                .clusteredOn(input.clusteredAmong(sourceColumns(expressions)));
    }

    /** Emits each batch once for each list of expressions. */
    public static Flow expand(Context context, Flow input, List<List<Expr>> projections) {
        return input.then(() -> new Expander(projections.stream()
                .map(expressions -> new Projection(expressions, context.bindings()))
                .toList()));
    }

    /** Returns the input column that each expression merely passes on, or -1 where it computes something. */
    public static List<Integer> sourceColumns(List<Expr> expressions) {
        return Lists.transform(expressions, expr -> expr instanceof Expr.ColumnRef column ? column.index() : -1);
    }

    private static final class Expander implements Operator {
        private final List<Projection> projections;
        private @Nullable MaterializedBatch input;
        private int next;

        Expander(List<Projection> projections) {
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
            return next == projections.size() ? null : projections.get(next++).apply(requireNonNull(input));
        }
    }
}
