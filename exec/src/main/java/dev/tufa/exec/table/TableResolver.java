package dev.tufa.exec.table;

import dev.tufa.exec.plan.TableRef;

/** Binds the names in a plan to the tables of one snapshot, which stay readable until the query is closed. */
public interface TableResolver {
    Table resolve(TableRef table);
}
