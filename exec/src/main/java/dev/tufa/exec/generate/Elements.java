package dev.tufa.exec.generate;

import dev.tufa.exec.column.Items;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;

/** The elements of a list. */
final class Elements implements Sequence {
    private final int column;
    private final Items items;
    private final Vector scratch = new Vector();
    private Vector lists = scratch;
    private int next;

    Elements(int column, Type listType) {
        this.column = column;
        this.items = new Items(listType);
    }

    @Override
    public void open(MaterializedBatch batch) {
        lists = batch.read(column, scratch);
    }

    @Override
    public long start(int row) {
        next = 0;
        return items.open(lists, row).size();
    }

    @Override
    public void appendTo(Vector out, int count) {
        for (int i = 0; i < count; i++) {
            items.appendTo(next++, out);
        }
    }
}
