package dev.tufa.adapter.arrow;

import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads structs: each row is the same row of every child array. */
final class StructReader extends ArrayReader {
    private final List<ArrayReader> children;
    private final Packer packer = new Packer();

    StructReader(Header header, List<ArrayReader> children) {
        super(header);
        this.children = children;
    }

    @Override
    void fill(long from, int count, boolean @Nullable [] nulls) {
        allowance.take((long) count * children.size() * Allowance.ITEM_BYTES);
        Vector[] fields = new Vector[children.size()];
        Arrays.setAll(fields, i -> children.get(i).read(from, count, nulls));
        out.clear(type);
        for (int row = 0; row < count; row++) {
            for (Vector values : fields) {
                packer.add(values, row);
            }
            packer.finish(out);
        }
    }
}
