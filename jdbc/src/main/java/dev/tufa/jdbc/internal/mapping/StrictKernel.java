package dev.tufa.jdbc.internal.mapping;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.function.Kernel;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/** Hides the rows that have a NULL argument from a kernel, and gives NULL for them. */
public final class StrictKernel implements Kernel {
    private final Kernel kernel;
    private final Type type;
    private final Vector results = new Vector();
    private Vector[] scratch = {};
    private int[] kept = {};

    /** For each row, where its result is. */
    private int[] places = {};

    public StrictKernel(Kernel kernel, Type type) {
        this.kernel = kernel;
        this.type = type;
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        int present = Arrays.stream(in).allMatch(argument -> argument.nulls() == null) ? count : listPresent(in, count);
        if (present == count) {
            kernel.apply(in, count, out);
            return;
        } else if (present == 0) {
            out.resetNulls(type, count);
            return;
        }
        Vector[] arguments = new Vector[in.length];
        Arrays.setAll(arguments, i -> in[i].read(SelectionVector.borrow(kept, present), scratch[i]));
        kernel.apply(arguments, present, results);
        // There are more rows than results, so this fills out and never returns the results themselves.
        Vector spread = results.read(SelectionVector.borrow(places, count), out);
        for (Vector argument : in) {
            spread.addNulls(argument);
        }
    }

    private int listPresent(Vector[] in, int count) {
        if (kept.length < count) {
            kept = new int[count];
            places = new int[count];
            scratch = Vector.array(in.length);
        }
        int present = 0;
        for (int row = 0; row < count; row++) {
            boolean hasNull = false;
            for (Vector argument : in) {
                hasNull |= argument.isNull(row);
            }
            kept[present] = row;
            places[row] = hasNull ? 0 : present;
            present += hasNull ? 0 : 1;
        }
        return present;
    }
}
