package dev.tufa.adapter.parquet;

import dev.tufa.exec.error.TufaException;

/** Carries the error for one value, with its position in the window, up to the column that can name its row. */
final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int position;
    final TufaException error;

    BadValue(int position, TufaException error) {
        super(error);
        this.position = position;
        this.error = error;
    }
}
