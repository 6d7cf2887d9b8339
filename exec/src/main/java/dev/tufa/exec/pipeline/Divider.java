package dev.tufa.exec.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.memory.Reservation;
import dev.tufa.exec.memory.Scratch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs an operator that evaluates expressions, on pieces of each batch that are small enough for its {@link Scratch}.
 * How much a function makes of a row is known only by trying, so a piece that overflows is begun again, shorter, with a
 * new operator. That must have no effect but its output, of which it gives at most one batch for each input.
 */
public final class Divider implements Operator {
    private static final int SHRINKAGE = 4;
    private static final int FIRST_PATIENCE = 8;
    private static final int MOST_PATIENCE = 1024;

    private final Context context;
    private final java.util.function.Function<Bindings, Operator> operators;
    private final Supplier<Reservation> account;
    private Scratch scratch;
    private Operator operator;
    private int mostRows = Integer.MAX_VALUE;

    /** How many full pieces must go well before longer ones are tried. */
    private int patience = FIRST_PATIENCE;

    private int successes;
    private @Nullable MaterializedBatch input;
    private int inputStep;
    private int from;

    /** Makes operators with the bindings that they must evaluate under. */
    public Divider(Context context, java.util.function.Function<Bindings, Operator> operators) {
        this.context = context;
        this.operators = operators;
        this.account = Suppliers.memoize(context::reserve);
        this.scratch = new Scratch(account, false);
        this.operator = operators.apply(context.bindings().in(scratch));
    }

    @Override
    public @Nullable MaterializedBatch push(MaterializedBatch batch) {
        input = batch;
        inputStep = Slicer.rowsThatFit(batch, batch.rowCount());
        from = 0;
        return resume();
    }

    @Override
    public @Nullable MaterializedBatch resume() {
        MaterializedBatch batch = requireNonNull(input);
        while (true) {
            if (scratch.isReserved()) {
                renew();
            }
            if (from == batch.rowCount()) {
                return null;
            }
            MaterializedBatch output =
                    pushPiece(batch, Math.min(Math.min(inputStep, mostRows), batch.rowCount() - from));
            if (output != null) {
                return output;
            }
            context.checkCancelled();
        }
    }

    private @Nullable MaterializedBatch pushPiece(MaterializedBatch batch, int length) {
        scratch.beginBatch(length);
        try {
            MaterializedBatch output = operator.push(
                    length == batch.rowCount()
                            ? batch
                            : batch.select(batch.selection().slice(from, length)));
            from += length;
            if (length == mostRows && ++successes == patience) {
                mostRows *= 2;
                successes = 0;
            }
            return output;
        } catch (Scratch.Overflow e) {
            patience = Math.min(2 * patience, MOST_PATIENCE);
            mostRows = Math.max(1, length / SHRINKAGE);
            successes = 0;
            renew();
            return null;
        }
    }

    private void renew() {
        scratch.release();
        scratch = new Scratch(account, true);
        operator = operators.apply(context.bindings().in(scratch));
    }
}
