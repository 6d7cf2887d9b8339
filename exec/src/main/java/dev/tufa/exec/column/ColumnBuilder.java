package dev.tufa.exec.column;

import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** Collects values into one column of a backend. Used by one thread, and finished once. */
public interface ColumnBuilder {
    Type type();

    int count();

    /** Appends a physical cell as it is. */
    void appendPhysical(@Nullable Object cell);

    /** Returns the column, or throws if a NOT NULL type was given a NULL. */
    Column finish();

    /** Says, before the first value, about how many will follow, which may save growing. */
    default void expect(int rows) {}

    /** Appends a logical value, converting it where that loses nothing. */
    default void append(@Nullable Object value) {
        appendPhysical(Cells.toPhysical(type(), value));
    }

    /** Appends logical values; see {@link #append}. */
    default void appendMany(Iterable<? extends @Nullable Object> values) {
        values.forEach(this::append);
    }

    /** Copies the physical cells at the given positions of any column, borrowed ones included: the bulk path. */
    default void appendTake(Column source, SelectionVector rows) {
        for (int row = 0; row < rows.count(); row++) {
            appendPhysical(source.at(rows.position(row)));
        }
    }

    /** Copies all of any column. */
    default void appendAll(Column source) {
        appendTake(source, SelectionVector.all(source.count()));
    }
}
