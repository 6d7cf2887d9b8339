package dev.tufa.exec.backend;

import dev.tufa.exec.column.MeasuredWords;

/** Where the parts of a column go. Each method copies, unless it says otherwise. */
interface Storage {
    /** Stores words whose width is not 0. */
    Words words(MeasuredWords words);

    /** May take over the array. */
    Offsets offsets(int[] offsets);

    Bytes bytes(byte[] source, int start, int length);
}
