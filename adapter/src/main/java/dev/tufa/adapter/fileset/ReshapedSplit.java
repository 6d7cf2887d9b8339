package dev.tufa.adapter.fileset;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Backend;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.expression.Projection;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ColumnRange;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A split of one file, with the columns of its set. Those that need no change are passed on as they are.
 *
 * @param outputs a column of the file, a cast of one, or a literal
 * @param constantsAllow whether the literals lie in a range
 */
record ReshapedSplit(Split split, List<Expr> outputs, Predicate<ColumnRange> constantsAllow) implements Split {
    @Override
    public long estimatedRows() {
        return split.estimatedRows();
    }

    @Override
    public boolean mayContain(ColumnRange range) {
        return outputs.get(range.column()) instanceof Expr.ColumnRef own
                ? split.mayContain(new ColumnRange(own.index(), range.low(), range.high(), range.orNull()))
                : constantsAllow.test(range);
    }

    @Override
    public BatchReader open(Backend backend) {
        List<Expr> computed = outputs.stream()
                .filter(output -> !(output instanceof Expr.Literal))
                .toList();
        Projection projection = new Projection(computed, Bindings.NONE);
        return new Reader(split.open(backend), outputs, projection, backend);
    }

    private static final class Reader implements BatchReader {
        private final BatchReader input;
        private final List<Expr> outputs;
        private final Projection projection;
        private final Backend backend;
        private final Schema schema;

        Reader(BatchReader input, List<Expr> outputs, Projection projection, Backend backend) {
            this.input = input;
            this.outputs = outputs;
            this.projection = projection;
            this.backend = backend;
            this.schema = Schema.unnamed(Lists.transform(outputs, Expr::type));
        }

        @Override
        public @Nullable MaterializedBatch next() {
            MaterializedBatch source = input.next();
            if (source == null) {
                return null;
            }
            Owner owner = new Owner();
            owner.onRelease(source::close);
            try {
                return withConstants(projection.apply(source), owner);
            } catch (RuntimeException e) {
                owner.close();
                throw e;
            }
        }

        private MaterializedBatch withConstants(MaterializedBatch rows, Owner owner) {
            Column[] columns = new Column[outputs.size()];
            for (int i = 0, computed = 0; i < columns.length; i++) {
                columns[i] = outputs.get(i) instanceof Expr.Literal literal
                        ? backend.constant(literal.type(), literal.value(), rows.positionCount(), owner)
                        : rows.column(computed++);
            }
            return MaterializedBatch.borrowing(schema, columns, rows.positionCount())
                    .select(rows.selection())
                    .owning(owner);
        }

        @Override
        public void close() {
            input.close();
        }
    }
}
