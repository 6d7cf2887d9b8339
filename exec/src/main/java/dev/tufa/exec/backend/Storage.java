package dev.tufa.exec.backend;

import dev.tufa.exec.column.MeasuredWords;

/** Where the parts of a column go. Each method copies. */
interface Storage {
    /** Stores words whose width is not 0. */
    Words words(MeasuredWords words);

    Offsets offsets(int[] offsets);

    Bytes bytes(byte[] source, int start, int length);
}
