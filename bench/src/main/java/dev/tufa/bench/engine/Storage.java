package dev.tufa.bench.engine;

/** Where an engine keeps its tables. */
public enum Storage {
    MEMORY,
    /** A durable database. DuckDB compresses it, which makes some queries faster and others slower. */
    FILE
}
