package dev.tufa.adapter.stored;

import java.util.List;

/** Columns in which no two rows agree, unless one of them holds NULL. */
public record Key(String name, Origin origin, List<Integer> columns) {
    /** What declared a key. */
    public enum Origin {
        PRIMARY_KEY,
        UNIQUE_CONSTRAINT,
        UNIQUE_INDEX
    }

    /** What a write does about a key. */
    public enum Rule {
        /** Fails if the key repeats. */
        ENFORCE,
        /** Checks nothing, since each new row replaces a deleted one and keeps its key. */
        UNCHANGED,
        /** Leaves out each new row that repeats the key. */
        SKIP_REPEATS,
        /** The statement has turned repeats into updates, so any that remain are between its own rows. */
        UPSERT
    }

    public Key {
        columns = List.copyOf(columns);
    }

    public boolean isPrimary() {
        return origin == Origin.PRIMARY_KEY;
    }
}
