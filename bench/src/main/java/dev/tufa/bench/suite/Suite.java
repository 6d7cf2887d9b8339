package dev.tufa.bench.suite;

import java.util.List;

/** A schema, its data at one scale, and queries over it. */
public interface Suite {
    /** The name in reports, and of the folder that caches the data: it tells the scale too. */
    String name();

    /** The tables, in the order in which they are loaded. */
    List<Table> tables();

    /** The queries. Variants differ only in their literals, and variant 0 is the usual one. */
    List<Query> queries(int variant);
}
