package dev.tufa.exec.column;

/** Stored strings that know how long their longest is, so that batches can be cut to size without reading them. */
public interface SizedStrings {
    int longestBytes();
}
