package dev.tufa.adapter.arrow;

import com.google.common.base.Suppliers;
import dev.tufa.adapter.file.Damage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands out a batch's arrays and buffers to its fields, in order, making readers for those that are wanted. */
final class ArrayBinder {
    private final ArrowBatch batch;
    private final ArrowDecoder decoder;
    private final Allowance allowance;
    private final ArrowDictionaries dictionaries;
    private int nextNode;
    private int nextBuffer;
    private int nextVariadic;

    ArrayBinder(ArrowBatch batch, ArrowDecoder decoder, Allowance allowance, ArrowDictionaries dictionaries) {
        this.batch = batch;
        this.decoder = decoder;
        this.allowance = allowance;
        this.dictionaries = dictionaries;
    }

    /** Returns a reader for each of the fields that {@code wanted} numbers. */
    ArrayReader[] bind(List<ArrowField> fields, List<Integer> wanted) {
        Set<Integer> columns = new HashSet<>(wanted);
        Map<Integer, ArrayReader> readers = new HashMap<>();
        for (int column = 0; column < fields.size(); column++) {
            Damage.check(peekNode().length() == batch.rowCount(), "a column is not as long as its batch");
            if (columns.contains(column)) {
                readers.put(column, reader(fields.get(column)));
            } else {
                skip(fields.get(column));
            }
        }
        Damage.check(
                nextNode == batch.nodes().size()
                        && nextBuffer == batch.buffers().size(),
                "a batch has more arrays or buffers than its schema");
        return wanted.stream().map(readers::get).toArray(ArrayReader[]::new);
    }

    private void skip(ArrowField field) {
        peekNode();
        nextNode++;
        buffers(field);
        if (field.layout() != Layout.DICTIONARY) {
            field.children().forEach(this::skip);
        }
    }

    private ArrayReader reader(ArrowField field) {
        ArrowBatch.Node node = peekNode();
        nextNode++;
        List<ArrowBuffer> buffers = buffers(field);
        Window validity = buffers.isEmpty() || node.nullCount() == 0 ? null : window(buffers, 0);
        ArrayReader.Header header = new ArrayReader.Header(field, node.length(), validity, allowance);
        return switch (field.layout()) {
            case NULL -> new NullReader(header);
            case BITS, SIGNED, UNSIGNED, FLOATING, DECIMAL, DAY_TIME, MONTH_DAY_NANO ->
                new WordReader(header, window(buffers, 1), decoder.truncatesTimes());
            case FIXED_BYTES -> new BytesReader(header, null, window(buffers, 1));
            case BYTES -> new BytesReader(header, window(buffers, 1), window(buffers, 2));
            case VIEW -> new ViewReader(header, window(buffers, 1), buffers.subList(2, buffers.size()));
            case LIST -> new ListReader(header, window(buffers, 1), null, reader(field.child(0)));
            case LIST_VIEW -> new ListReader(header, window(buffers, 1), window(buffers, 2), reader(field.child(0)));
            case FIXED_LIST -> new ListReader(header, null, null, reader(field.child(0)));
            case STRUCT ->
                new StructReader(
                        header, field.children().stream().map(this::reader).toList());
            case RUN_END -> new RunReader(header, reader(field.child(0)), reader(field.child(1)));
            case DICTIONARY -> coded(header, window(buffers, 1));
            case UNION -> throw new IllegalStateException("a union is refused before it is read");
        };
    }

    private ArrayReader coded(ArrayReader.Header header, Window indexes) {
        ArrowField field = header.field();
        return new DictionaryReader(
                header,
                new WordReader(
                        new ArrayReader.Header(field.child(0), header.length(), null, allowance), indexes, false),
                Suppliers.memoize(() -> decoder.dictionary(field, dictionaries)));
    }

    private Window window(List<ArrowBuffer> buffers, int index) {
        return new Window(buffers.get(index), decoder.order());
    }

    private ArrowBatch.Node peekNode() {
        Damage.check(nextNode < batch.nodes().size(), "a batch has fewer arrays than its schema");
        ArrowBatch.Node node = batch.nodes().get(nextNode);
        Damage.check(node.length() >= 0, "an array has a negative length");
        return node;
    }

    private List<ArrowBuffer> buffers(ArrowField field) {
        long more = field.layout() == Layout.UNION ? field.width() : 0;
        if (field.layout() == Layout.VIEW) {
            Damage.check(nextVariadic < batch.variadicCounts().size(), "a view's data buffers are not counted");
            more = batch.variadicCounts().get(nextVariadic++);
        }
        int first = nextBuffer;
        nextBuffer += field.layout().bufferCount();
        Damage.check(
                more >= 0 && more <= batch.buffers().size() - nextBuffer, "a batch has fewer buffers than its schema");
        nextBuffer += (int) more;
        return batch.buffers().subList(first, nextBuffer);
    }

    private static final class NullReader extends ArrayReader {
        NullReader(Header header) {
            super(header);
        }

        @Override
        void fill(long from, int count, boolean @Nullable [] nulls) {
            out.resetNulls(type, count);
        }
    }
}
