package dev.tufa.adapter.json;

import dev.tufa.exec.json.JsonScanner;

/**
 * Where the values of a batch of records lie in the buffer: the start and the end of each, row after row. The end of a
 * missing value is 0.
 */
final class ValueSpans {
    final int[] spans;
    final int[] recordStarts;

    /** The distance in {@link #spans} from one row to the next. */
    final int stride;

    ValueSpans(int rows, int columns) {
        this.stride = 2 * columns;
        this.spans = new int[stride * rows];
        this.recordStarts = new int[rows];
    }

    /** Whether the value whose start is at a place in {@link #spans} is null or missing. */
    boolean isNull(int slot, JsonScanner scanner) {
        return spans[slot + 1] == 0 || scanner.text()[spans[slot]] == 'n';
    }
}
