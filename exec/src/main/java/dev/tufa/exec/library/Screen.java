package dev.tufa.exec.library;

import com.google.common.primitives.Ints;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.function.Kernels;
import dev.tufa.exec.function.Logic;
import dev.tufa.exec.function.Needle;
import dev.tufa.exec.function.Sieve;
import java.util.Arrays;

/** A test that no text passes without certain bytes. It sweeps a batch for those, and tests only the rows with them. */
final class Screen implements Kernel {
    private final Sieve sieve;
    private final Kernel test;
    private final Vector results = new Vector();
    private Vector[] scratch = {};
    private int[] rows = {};

    private Screen(byte[] required, Kernel test) {
        this.sieve = new Sieve(new Needle(required));
        this.test = test;
    }

    /** Takes a test of its first operand that cannot fail, and is NULL just where an operand is. */
    static Kernel of(byte[] required, Kernel test) {
        return required.length == 0 ? test : new Screen(required, test);
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        if (!sieve.open(in[0], 0, count)) {
            test.apply(in, count, out);
            return;
        }
        rows = Ints.ensureCapacity(rows, count, 0);
        int found = 0;
        for (int row = sieve.nextRow(); row < count; row = sieve.nextRow()) {
            rows[found++] = row;
        }
        if (found > 0) {
            test.apply(operands(in, SelectionVector.borrow(rows, found)), found, results);
        }
        long[] truths = Logic.resetBooleans(out, count);
        Arrays.fill(truths, 0, count, 0);
        for (int i = 0; i < found; i++) {
            truths[rows[i]] = results.words()[i];
        }
        Kernels.addNulls(in, out);
    }

    private Vector[] operands(Vector[] in, SelectionVector found) {
        scratch = scratch.length == in.length ? scratch : Vector.array(in.length);
        Vector[] operands = new Vector[in.length];
        Arrays.setAll(operands, i -> in[i].read(found, scratch[i]));
        return operands;
    }
}
