package dev.tufa.exec.expression;

import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.memory.Workspace;

/** One term of a {@link Program}, with its value for the present batch. */
abstract class Step {
    /** The step's own vector, which is its value unless it hands on another. */
    final Vector scratch = new Vector();

    private Vector value = scratch;

    /** Returns the value for each selected row, of which there is at least one. Earlier steps have already run. */
    abstract Vector compute(MaterializedBatch batch);

    /** Has the step's arrays come from a workspace that may refuse them. */
    void growIn(Workspace workspace) {
        scratch.growIn(workspace);
    }

    final void run(MaterializedBatch batch) {
        value = compute(batch);
    }

    final Vector value() {
        return value;
    }

    /** Reads a column of the batch. */
    static final class Read extends Step {
        private final int column;

        Read(int column) {
            this.column = column;
        }

        /** A source cannot be stopped in mid-read, and its batches are small already. */
        @Override
        void growIn(Workspace workspace) {}

        @Override
        Vector compute(MaterializedBatch batch) {
            return batch.read(column, scratch);
        }
    }

    /** Applies a kernel to earlier steps. */
    static final class Apply extends Step {
        private final Kernel kernel;
        private final Step[] operands;
        private final Vector[] values;

        Apply(Kernel kernel, Step... operands) {
            this.kernel = kernel;
            this.operands = operands;
            this.values = new Vector[operands.length];
        }

        @Override
        Vector compute(MaterializedBatch batch) {
            for (int i = 0; i < values.length; i++) {
                values[i] = operands[i].value();
            }
            kernel.apply(values, batch.rowCount(), scratch);
            return scratch;
        }
    }
}
