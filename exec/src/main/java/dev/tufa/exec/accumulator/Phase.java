package dev.tufa.exec.accumulator;

/** Which part of an aggregate's way from rows to results is run. */
public enum Phase {
    WHOLE,
    /** From rows to partial states, which stand for the results. */
    PARTIAL,
    /** From partial states, which are the input's last columns, to results. */
    FINAL
}
