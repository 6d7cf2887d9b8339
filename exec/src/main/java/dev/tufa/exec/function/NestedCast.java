package dev.tufa.exec.function;

import dev.tufa.exec.column.Items;
import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Supertypes;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.MapKeys;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Casts a list, map or struct by taking a batch apart, casting each child as a whole, and packing it again. */
final class NestedCast implements Kernel {
    private final Type from;
    private final Type to;
    private final Items items;
    private final Kernel[] casts;
    /** The source of each child of the result. */
    private final int[] order;

    private final Vector[] sources;
    private final Vector[] results;
    private final Packer packer = new Packer();

    /** Takes a way to make the cast of one child to another. */
    NestedCast(Type from, Type to, BiFunction<Type, Type, Kernel> childCast) {
        this.from = from;
        this.to = to;
        this.items = new Items(from);
        this.casts = new Kernel[isStruct() ? from.children().size() : 1];
        this.order = IntStream.range(0, casts.length)
                .map(i -> isStruct() ? Supertypes.source(from, to, i) : i)
                .toArray();
        Arrays.setAll(casts, i -> childCast.apply(child(from, order[i]), child(to, i)));
        this.sources = Vector.array(casts.length);
        this.results = Vector.array(casts.length);
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        takeApart(in[0], count);
        for (int child = 0; child < casts.length && sources[child].count() > 0; child++) {
            casts[child].apply(new Vector[] {sources[order[child]]}, sources[child].count(), results[child]);
            results[child].setType(child(to, child));
        }
        out.clear(to);
        int next = 0;
        for (int row = 0; row < count; row++) {
            int size = items.open(in[0], row).size();
            for (int item = 0; item < size; item++) {
                packer.add(results[next % casts.length], next / casts.length);
                next++;
            }
            if (in[0].isNull(row)) {
                out.appendNull();
            } else {
                packer.finish(out);
            }
            if (to.kind() == Kind.MAP) {
                MapKeys.check(out, row);
            }
        }
    }

    private void takeApart(Vector values, int count) {
        for (int child = 0; child < sources.length; child++) {
            sources[child].clear(child(from, child));
        }
        for (int row = 0; row < count; row++) {
            items.open(values, row);
            for (int item = 0; item < items.size(); item++) {
                items.appendTo(item, sources[item % sources.length]);
            }
        }
    }

    private boolean isStruct() {
        return from.kind() == Kind.STRUCT;
    }

    private Type child(Type parent, int index) {
        return (isStruct() ? parent.child(index) : parent.element()).withNullable(true);
    }
}
