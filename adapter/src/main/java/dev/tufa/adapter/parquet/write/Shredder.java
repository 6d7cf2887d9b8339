package dev.tufa.adapter.parquet.write;

import dev.tufa.exec.column.Nesting;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.stream.Stream;

/** Takes one column apart into its leaves, with the repetition and definition levels that put it together again. */
final class Shredder {
    /** A slot under a NULL or an empty collection has no value. */
    private static final int ABSENT = -1;

    /** One entry in each array for each value that a leaf below will have, be it NULL. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or kept.
    private record Slots(int count, int[] repetition, int[] definition, int[] positions) {
        static Slots of(int count) {
            return new Slots(count, new int[count], new int[count], new int[count]);
        }
    }

    private final Type type;
    private final List<ChunkWriter> leaves;
    private final Vector present = new Vector();
    private int nextLeaf;

    /** Takes a writer for each leaf, in the schema's order. */
    Shredder(Type type, List<ChunkWriter> leaves) {
        this.type = type;
        this.leaves = leaves;
    }

    /** Returns the types of a column's leaves. */
    static Stream<Type> leavesOf(Type type) {
        return type.kind().isNested()
                ? type.children().stream().flatMap(child -> leavesOf(child.type()))
                : Stream.of(type);
    }

    void add(Vector values) {
        int rows = values.count();
        if (!type.kind().isNested() && values.nulls() == null) {
            leaves.get(0).addDefined(values);
        } else {
            Slots slots = Slots.of(rows);
            for (int row = 0; row < rows; row++) {
                slots.positions()[row] = row;
            }
            nextLeaf = 0;
            descend(type, values, defined(slots, values), 0);
        }
        for (ChunkWriter leaf : leaves) {
            leaf.endRows(rows);
        }
    }

    private void descend(Type node, Vector values, Slots slots, int depth) {
        if (!node.kind().isNested()) {
            leaves.get(nextLeaf++).add(presentOf(values, slots), slots.repetition(), slots.definition(), slots.count());
            return;
        }
        Nesting parts = Nesting.split(node, values);
        boolean repeats = node.kind() != Kind.STRUCT;
        Slots items = repeats ? items(slots, parts.offsets(), depth + 1) : slots;
        for (int child = 0; child < node.children().size(); child++) {
            Vector inner = parts.child(child);
            boolean required = node.kind() == Kind.MAP && child == 0;
            descend(node.child(child), inner, required ? items : defined(items, inner), depth + (repeats ? 1 : 0));
        }
    }

    /** Passes an optional level: a slot either ends at its NULL or is defined one level further. */
    private static Slots defined(Slots slots, Vector values) {
        int[] definition = slots.definition().clone();
        int[] positions = slots.positions().clone();
        for (int slot = 0; slot < slots.count(); slot++) {
            if (positions[slot] == ABSENT || values.isNull(positions[slot])) {
                positions[slot] = ABSENT;
            } else {
                definition[slot]++;
            }
        }
        return new Slots(slots.count(), slots.repetition(), definition, positions);
    }

    /** Passes a repeated level: a collection's slot becomes one for each item, or ends if there is none. */
    private static Slots items(Slots slots, int[] offsets, int depth) {
        Slots items = Slots.of(slots.count() + offsets[offsets.length - 1]);
        int count = 0;
        for (int slot = 0; slot < slots.count(); slot++) {
            int position = slots.positions()[slot];
            int size = position == ABSENT ? 0 : offsets[position + 1] - offsets[position];
            for (int item = 0; item < Math.max(1, size); item++, count++) {
                items.repetition()[count] = item == 0 ? slots.repetition()[slot] : depth;
                items.definition()[count] = slots.definition()[slot] + (size == 0 ? 0 : 1);
                items.positions()[count] = size == 0 ? ABSENT : offsets[position] + item;
            }
        }
        return new Slots(count, items.repetition(), items.definition(), items.positions());
    }

    private Vector presentOf(Vector values, Slots slots) {
        int[] positions = new int[slots.count()];
        int count = 0;
        for (int slot = 0; slot < slots.count(); slot++) {
            positions[count] = slots.positions()[slot];
            count += positions[count] == ABSENT ? 0 : 1;
        }
        return values.read(SelectionVector.borrow(positions, count), present);
    }
}
