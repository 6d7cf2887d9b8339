package dev.tufa.exec.library;

import dev.tufa.exec.column.Items;
import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.RowKernel;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** One worker's views of a call's nested arguments, and the means to build its result. */
final class ItemScratch {
    /** A function's code for one row, which appends one value or NULL. */
    @FunctionalInterface
    interface Body {
        void append(ItemScratch scratch, Row row, Vector out);
    }

    final Packer packer = new Packer();
    private final Invocation call;
    private final @Nullable Items[] arguments;
    private final @Nullable Items[] children;
    private final Vector one = new Vector();
    private final Packer singlePacker = new Packer();

    private ItemScratch(Invocation call) {
        this.call = call;
        this.arguments = new Items[call.arguments().size()];
        this.children = new Items[arguments.length];
    }

    /** Returns code in the form that {@code Declaration.appending} takes. */
    static java.util.function.Function<Invocation, RowKernel.Body> with(Body body) {
        return call -> {
            ItemScratch scratch = new ItemScratch(call);
            return (row, out) -> {
                scratch.packer.clear(); // a row that failed may have left items behind
                body.append(scratch, row, out);
            };
        };
    }

    /** Returns the items of a nested argument; a NULL has none. */
    Items items(Row row, int index) {
        return view(arguments, index, call.argumentType(index)).open(row.vector(index), row.position());
    }

    /** Returns the items of one element of an argument, whose own items are {@code parent}. */
    Items child(int index, Items parent, int item) {
        return view(children, index, parent.type(item)).open(parent, item);
    }

    /** Returns an argument as the only item of a list, so that it can be compared with items. */
    Items single(Row row, int index) {
        Items view = children[index];
        if (view == null) {
            Type list = Type.list(call.argumentType(index));
            view = view(children, index, list);
            one.setType(list);
        }
        one.clear(one.type());
        singlePacker.add(row.vector(index), row.position());
        singlePacker.finish(one);
        return view.open(one, 0);
    }

    /** Adds an argument to the result as an item. */
    void add(Row row, int index) {
        packer.add(row.vector(index), row.position());
    }

    void add(Items items, int item) {
        packer.addAll(items, item, item + 1);
    }

    void addAll(Items items) {
        packer.addAll(items, 0, items.size());
    }

    /** Returns the first item from {@code from} on that equals one of another value, or -1. NULL equals NULL. */
    static int find(Items items, int from, Items sought, int soughtItem) {
        for (int item = from; item < items.size(); item++) {
            if (items.compare(item, sought, soughtItem) == 0) {
                return item;
            }
        }
        return -1;
    }

    private static Items view(@Nullable Items[] views, int index, Type type) {
        Items view = views[index];
        if (view == null) {
            view = new Items(type);
            views[index] = view;
        }
        return view;
    }
}
