package dev.tufa.jdbc.internal.connection;

import dev.tufa.exec.table.BatchReader;
import dev.tufa.jdbc.internal.extension.HeldBatches;
import dev.tufa.planner.session.Session;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What a connection holds of the memory budget, which is given back if the collector finds it dropped without being
 * closed. The budget is common to the JVM, so forgotten connections would otherwise use it up for all the others.
 * Nothing that is added may refer to the connection.
 */
final class Holdings {
    private final Url address;
    private final Session session;
    private final Set<BatchReader> results = ConcurrentHashMap.newKeySet();
    private final Set<HeldBatches> appended = ConcurrentHashMap.newKeySet();

    Holdings(Url address, Session session) {
        this.address = address;
        this.session = session;
    }

    void add(BatchReader result) {
        results.add(result);
    }

    void remove(BatchReader result) {
        results.remove(result);
    }

    void add(HeldBatches rows) {
        appended.add(rows);
    }

    void remove(HeldBatches rows) {
        appended.remove(rows);
    }

    void closeAppenders() {
        appended.forEach(HeldBatches::close);
    }

    /** A named database stays: a later connection can still reach it, and must not find its tables gone. */
    void abandon() {
        results.forEach(BatchReader::close);
        closeAppenders();
        session.transactions().close();
        if (!(address.location() instanceof Location.Named)) {
            OpenDatabases.disconnect(address, session);
        }
    }
}
