package dev.tufa.exec.table;

/** The exact words of a column from {@code low} to {@code high}, both included, and with {@code orNull} its NULLs. */
public record ColumnRange(int column, long low, long high, boolean orNull) {
    public ColumnRange(int column, long low, long high) {
        this(column, low, high, false);
    }
}
