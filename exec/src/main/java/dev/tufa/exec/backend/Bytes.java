package dev.tufa.exec.backend;

import org.jspecify.annotations.Nullable;

/** The bytes of a column's strings, end to end. */
interface Bytes {
    /** Returns an array to lend that holds all the bytes from {@code start} up to {@code end}, or null. */
    byte @Nullable [] pageHolding(int start, int end);

    /** Returns which byte comes first in the page that holds {@code start}. */
    int pageStart(int start);

    void copy(int start, int length, byte[] target, int targetStart);

    long memorySize();
}
