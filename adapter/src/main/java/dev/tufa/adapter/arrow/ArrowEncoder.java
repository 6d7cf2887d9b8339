package dev.tufa.adapter.arrow;

import dev.tufa.exec.column.ByteCells;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;

/** Lays batches out as Arrow does, in the types that {@link ArrowSchema#message} gives. */
public final class ArrowEncoder {
    private final List<ArrowBatch.Node> nodes = new ArrayList<>();
    private final List<ArrowBuffer> buffers = new ArrayList<>();

    private ArrowEncoder() {}

    /** Copies the selected rows to the heap. Every VARCHAR, VARBINARY and list has offsets of 4 bytes. */
    public static ArrowBatch encode(MaterializedBatch batch) {
        ArrowEncoder encoder = new ArrowEncoder();
        Vector scratch = new Vector();
        for (int column = 0; column < batch.columnCount(); column++) {
            Vector values = batch.read(column, scratch);
            encoder.add(values.type(), values.count(), values.encode().iterator());
        }
        return new ArrowBatch(batch.rowCount(), encoder.nodes, encoder.buffers, List.of());
    }

    /** Takes one array's share of the canonical buffers, which are Arrow's but for UUIDs. */
    private void add(Type type, int count, Iterator<ByteBuffer> canonical) {
        ByteBuffer validity = take(canonical);
        int present = validity.hasRemaining() ? BitSet.valueOf(validity).cardinality() : count;
        nodes.add(new ArrowBatch.Node(count, count - present));
        switch (type.kind()) {
            case STRUCT -> type.children().forEach(child -> add(child.type(), count, canonical));
            case LIST, MAP -> add(type.element(), take(canonical).getInt(Integer.BYTES * count), canonical);
            case UUID -> buffers.add(ArrowBuffer.of(toFixedWidth(count, canonical.next(), canonical.next())));
            case VARCHAR, VARBINARY -> {
                take(canonical);
                take(canonical);
            }
            default -> take(canonical);
        }
    }

    private ByteBuffer take(Iterator<ByteBuffer> canonical) {
        ByteBuffer buffer = canonical.next();
        buffers.add(ArrowBuffer.of(buffer));
        return buffer;
    }

    private static ByteBuffer toFixedWidth(int count, ByteBuffer offsets, ByteBuffer bytes) {
        ByteBuffer fixed = ByteBuffer.allocate(PlainText.checkSize((long) ByteCells.UUID_BYTES * count));
        for (int row = 0; row < count; row++) {
            int start = offsets.getInt(Integer.BYTES * row);
            fixed.put(ByteCells.UUID_BYTES * row, bytes, start, offsets.getInt(Integer.BYTES * (row + 1)) - start);
        }
        return fixed;
    }
}
