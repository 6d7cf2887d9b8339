package dev.tufa.adapter.parquet;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.MapKeys;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of lists, maps or structs. A window is put together from the leaves upwards when it is first read. */
final class NestedColumn extends WindowColumn {
    private final Node root;
    private final List<NestedLeaf> leaves;
    private final long rowBytes;
    private final IdentityHashMap<Node, Vector> vectors = new IdentityHashMap<>();
    private final Packer packer = new Packer();
    private @Nullable Vector window;
    /** The rows up to the end of the window that the leaves have yet to pass. */
    private long unread;

    private int nextLeaf;

    /** Takes the root's leaves in order, and about how many bytes a row has. */
    NestedColumn(Node root, List<NestedLeaf> leaves, long rowBytes, Place place, long firstRow) {
        super(root.type(), place, firstRow);
        this.root = root;
        this.leaves = leaves;
        this.rowBytes = rowBytes;
    }

    @Override
    int mostRows() {
        return Slicer.rowsThatFit(rowBytes, Integer.MAX_VALUE);
    }

    @Override
    Column moveOn(int rows) {
        unread += rows;
        window = null;
        return this;
    }

    @Override
    Vector decode(SelectionVector rows, boolean measured, Vector scratch) {
        if (window == null) {
            leaves.forEach(leaf -> leaf.load(unread - count(), count()));
            unread = 0;
            nextLeaf = 0;
            window = assemble(root);
            checkCount(window, count());
        }
        return window.read(rows, scratch);
    }

    /** Returns a value for each entry that {@link Node.Depth#starts} one, going by the levels of the node's first leaf. */
    private Vector assemble(Node node) {
        NestedLeaf levels = leaves.get(nextLeaf);
        if (node instanceof Node.Leaf) {
            nextLeaf++;
            return levels.values;
        }
        Vector out = vectors.computeIfAbsent(node, unused -> new Vector());
        out.clear(node.type());
        if (node instanceof Node.Sequence sequence) {
            packSequences(sequence, assemble(sequence.element()), levels, out);
        } else {
            List<Node> fields = ((Node.Struct) node).fields();
            Vector[] values = new Vector[fields.size()];
            Arrays.setAll(values, i -> assemble(fields.get(i)));
            packStructs(node.depth(), values, levels, out);
        }
        return out;
    }

    private void packStructs(Node.Depth depth, Vector[] fields, NestedLeaf levels, Vector out) {
        for (Vector field : fields) {
            checkCount(field, fields[0].count());
        }
        for (int i = 0; i < levels.count; i++) {
            if (!depth.starts(levels.repetitions[i], levels.definitions[i])) {
                continue;
            } else if (levels.definitions[i] < depth.defined()) {
                out.appendNull();
                continue;
            }
            for (Vector field : fields) {
                add(field, out.count());
            }
            packer.finish(out);
        }
        checkCount(fields[0], out.count());
    }

    private void packSequences(Node.Sequence node, Vector elements, NestedLeaf levels, Vector out) {
        Node.Depth depth = node.depth();
        Node.Depth inner = depth.repeated();
        int next = 0;
        int i = 0;
        while (i < levels.count) {
            if (!depth.starts(levels.repetitions[i], levels.definitions[i])) {
                i++;
                continue;
            } else if (levels.definitions[i] < depth.defined()) {
                out.appendNull();
                i++;
                continue;
            }
            do {
                if (inner.starts(levels.repetitions[i], levels.definitions[i])) {
                    add(elements, next++);
                }
                i++;
            } while (i < levels.count && levels.repetitions[i] > depth.repetition());
            packer.finish(out);
            if (node.type().kind() == Kind.MAP) {
                checkKeys(out, levels, i - 1);
            }
        }
        checkCount(elements, next);
    }

    private static void checkKeys(Vector maps, NestedLeaf levels, int entry) {
        try {
            MapKeys.check(maps, maps.count() - 1);
        } catch (TufaException e) {
            throw levels.blame(entry, e);
        }
    }

    private void add(Vector values, int row) {
        if (row >= values.count()) {
            throw disagreement();
        }
        packer.add(values, row);
    }

    private static void checkCount(Vector values, int expected) {
        if (values.count() != expected) {
            throw disagreement();
        }
    }

    private static TufaException disagreement() {
        return Damage.of("the levels of a nested value contradict each other");
    }

    @Override
    public long memorySize() {
        return rowBytes * count();
    }
}
