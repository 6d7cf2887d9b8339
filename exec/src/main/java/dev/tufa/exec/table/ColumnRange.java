package dev.tufa.exec.table;

/** The non-NULL exact words of a column from {@code low} to {@code high}, both included. */
public record ColumnRange(int column, long low, long high) {}
