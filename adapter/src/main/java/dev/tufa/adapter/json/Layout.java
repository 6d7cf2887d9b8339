package dev.tufa.adapter.json;

/** How the records of a file are set apart. A file that fits several layouts has the first. */
enum Layout {
    /** The elements of one array. */
    ARRAY,
    /** One on each line, so that a file can be divided at any line feed. */
    LINES,
    /** One or more values, each on any number of lines. */
    UNSTRUCTURED
}
