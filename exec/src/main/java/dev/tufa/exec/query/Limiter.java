package dev.tufa.exec.query;

import com.google.common.math.LongMath;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Cursor;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes on a window of a flow's rows, and stops the flow once it has them. */
public final class Limiter implements BatchReader {
    private final Cursor cursor;
    private long toSkip;
    private long toEmit;
    private @Nullable MaterializedBatch current;

    /** The rows to skip and to emit. */
    public record Bounds(long offset, long limit) {
        public static Bounds of(PlanNode.Limit node, Bindings bindings) {
            return new Bounds(
                    count(node.offset(), bindings, 0, SqlState.INVALID_OFFSET, "OFFSET"),
                    count(node.limit(), bindings, Long.MAX_VALUE, SqlState.INVALID_LIMIT, "LIMIT"));
        }

        private static long count(Expr expr, Bindings bindings, long ifNull, SqlState error, String clause) {
            long count = Constants.evaluate(expr, bindings) instanceof Number number ? number.longValue() : ifNull;
            if (count < 0) {
                throw new TufaException(error, clause + " must not be negative, but is " + count);
            }
            return count;
        }

        public long end() {
            return LongMath.saturatedAdd(offset, limit);
        }
    }

    private Limiter(Cursor cursor, Bounds bounds) {
        this.cursor = cursor;
        this.toSkip = bounds.offset();
        this.toEmit = bounds.limit();
    }

    static Flow limit(Context context, Flow input, List<Type> types, Bounds bounds) {
        Cursor cursor = new Cursor(context, input, Schema.unnamed(types), Math.min(bounds.end(), Integer.MAX_VALUE));
        return Flow.of(List.of(Split.of(1, () -> new Limiter(cursor, bounds))));
    }

    @Override
    public @Nullable MaterializedBatch next() {
        while (toEmit > 0) {
            closeCurrent();
            current = cursor.next();
            if (current == null) {
                break;
            }
            int skipped = (int) Math.min(toSkip, current.rowCount());
            int count = (int) Math.min(toEmit, current.rowCount() - skipped);
            toSkip -= skipped;
            toEmit -= count;
            if (count > 0) {
                return current.select(current.selection().slice(skipped, count));
            }
        }
        return null;
    }

    private void closeCurrent() {
        if (current != null) {
            current.close();
        }
    }

    @Override
    public void close() {
        closeCurrent();
        cursor.close();
    }
}
