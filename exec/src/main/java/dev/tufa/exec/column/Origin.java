package dev.tufa.exec.column;

import dev.tufa.exec.memory.Owner;

/** The backend that built a column, and the owner of the column's buffers. */
public record Origin(Backend backend, Owner owner) {}
