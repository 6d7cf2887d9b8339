package dev.tufa.planner.session;

import dev.tufa.adapter.catalog.Catalog;
import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.pipeline.Environment;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.table.BatchReader;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of one statement, with the snapshot and settings that it sees from start to end. */
final class Execution implements AutoCloseable {
    private final Session session;
    private final Settings settings;
    private final List<@Nullable Object> parameters;
    private final Cancellation cancellation;
    private final Catalog catalog;
    private final Snapshot snapshot;
    private boolean streaming;

    Execution(Session session, List<@Nullable Object> parameters, Cancellation cancellation) {
        this.session = session;
        this.settings = session.settings();
        this.parameters = parameters;
        this.cancellation = cancellation;
        this.catalog = session.database().catalog();
        this.snapshot = catalog.snapshot();
    }

    Session session() {
        return session;
    }

    Settings settings() {
        return settings;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    Catalog catalog() {
        return catalog;
    }

    Snapshot snapshot() {
        return snapshot;
    }

    Environment environment() {
        return session.database().environment(settings);
    }

    void checkWritable() {
        if (session.isReadOnly()) {
            throw new TufaException(
                    SqlState.READ_ONLY, "this connection is read-only; open one without read_only to change data");
        }
    }

    void checkFileAccess(String path) {
        if (!settings.fileAccess()) {
            throw new TufaException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    "cannot read '" + path + "': this connection has file_access=false");
        }
    }

    Query start(Plan plan) {
        ZonedDateTime now = ZonedDateTime.now(settings.timeZone()).truncatedTo(ChronoUnit.MICROS);
        return Query.start(plan, environment(), snapshot, new Bindings(parameters, now), cancellation);
    }

    /** Starts a query whose reader takes the snapshot over. */
    BatchReader stream(Plan plan) {
        Query query = start(plan);
        streaming = true;
        return new BatchReader() {
            @Override
            public @Nullable MaterializedBatch next() {
                return query.next();
            }

            @Override
            public void close() {
                try (snapshot) {
                    query.close();
                }
            }
        };
    }

    Result store(Plan plan, Insertion insertion) {
        try (Query query = start(plan)) {
            query.drainTo(insertion::newSink);
            cancellation.check();
            return new Result.Count(insertion.commit());
        }
    }

    @Override
    public void close() {
        if (!streaming) {
            snapshot.close();
        }
    }
}
