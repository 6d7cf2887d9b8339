package dev.tufa.adapter.json;

import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.json.JsonScanner;
import java.util.Arrays;

/**
 * The nested values of one column in a batch, packed in the same pass that checks their text and finds their ends. It
 * raises no error: a batch in which a value could not be packed is converted afterwards, as other columns are.
 */
final class PackedColumn {
    private final NestedConverter converter;
    private final JsonScanner scanner;
    private final Packer packer = new Packer();

    /** For each row, where the text that was packed starts, plus one. It is 0 if none was. */
    private final int[] sources;

    private final int[] starts;
    private final int[] ends;

    PackedColumn(NestedConverter converter, int rows) {
        this.converter = converter;
        this.scanner = converter.scanner;
        this.sources = new int[rows];
        this.starts = new int[rows];
        this.ends = new int[rows];
    }

    /** Does what {@link JsonScanner#skipValue} does, and keeps the value as that of a row. */
    int pack(int start, int row) {
        if (row == 0) {
            packer.clear(); // A long first record is begun again each time that the buffer grows.
        }
        int before = packer.size();
        sources[row] = 0;
        if (scanner.peek(start) == 'n') {
            return scanner.skipValue(start);
        }
        try {
            int end = converter.packWhole(start, packer);
            packer.end(converter.type.kind());
            sources[row] = start + 1;
            starts[row] = before;
            ends[row] = packer.size();
            return end;
        } catch (Flaw | TufaException e) {
            packer.truncate(before);
            return scanner.skipValue(start);
        }
    }

    /** Ends the batch. It points a vector at the values, or returns false if some were not packed. */
    boolean lend(ValueSpans values, int column, int count, Vector out) {
        boolean complete = true;
        out.resetSpans(converter.type.withNullable(true), count, packer.bytes());
        for (int row = 0, slot = 2 * column; row < count; row++, slot += values.stride) {
            boolean isNull = values.isNull(slot, scanner);
            complete &= isNull ? converter.type.nullable() : sources[row] == values.spans[slot] + 1;
            out.starts()[row] = isNull ? 0 : starts[row];
            out.ends()[row] = isNull ? 0 : ends[row];
            if (isNull) {
                out.writableNulls()[row] = true;
            }
        }
        Arrays.fill(sources, 0);
        packer.clear();
        return complete;
    }
}
