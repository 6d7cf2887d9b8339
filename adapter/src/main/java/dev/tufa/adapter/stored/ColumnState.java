package dev.tufa.adapter.stored;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a version of a table keeps for one column, besides its chunks.
 *
 * @param sketch of every value that the column has had since the table was last empty. One for each chunk would
 *     forget deleted values, but take memory that grows with the table
 */
record ColumnState(SharedDictionary dictionary, DistinctSketch sketch) {
    static ColumnState empty() {
        return new ColumnState(new SharedDictionary(), DistinctSketch.EMPTY);
    }

    static List<ColumnState> empty(int columnCount) {
        return Stream.generate(ColumnState::empty).limit(columnCount).toList();
    }

    ColumnState withSketch(DistinctSketch other) {
        return new ColumnState(dictionary, other);
    }
}
