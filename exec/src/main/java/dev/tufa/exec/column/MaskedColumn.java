package dev.tufa.exec.column;

/** A column that tells its NULLs without reading its values. */
public interface MaskedColumn extends Column {
    /** Keeps the rows that are not NULL, as the tests of a {@link NarrowColumn} do. */
    int keepValues(SelectionVector rows, int[] kept);
}
