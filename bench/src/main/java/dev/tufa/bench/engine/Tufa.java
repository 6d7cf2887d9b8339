package dev.tufa.bench.engine;

import com.google.common.collect.ImmutableMap;
import dev.tufa.jdbc.api.TufaConnection;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.util.Map;

/** Tufa, with default settings but for those given. */
public final class Tufa extends Connected {
    /** Opens a new database on the named backend. */
    public Tufa(String backend, Storage storage, int threads, Map<String, String> settings)
            throws SQLException, IOException {
        super(
                "Tufa " + backend + (storage == Storage.FILE ? " file" : ""),
                "jdbc:tufa:",
                "mem:",
                storage,
                ImmutableMap.<String, String>builder()
                        .putAll(settings)
                        .put("backend", backend)
                        .put("threads", Integer.toString(threads))
                        .buildKeepingLast());
    }

    /** The heap that survives a full collection, plus what the backend holds off the heap. */
    @Override
    public long memoryBytes() throws SQLException {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
                + connection().unwrap(TufaConnection.class).backend().allocatedBytes();
    }
}
