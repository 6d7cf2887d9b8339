package dev.tufa.adapter.catalog;

/** What CREATE does when the name is taken. */
public enum IfExists {
    FAIL,
    /** IF NOT EXISTS. */
    SKIP,
    /** OR REPLACE, which needs the old definition to be of the same kind. */
    REPLACE
}
