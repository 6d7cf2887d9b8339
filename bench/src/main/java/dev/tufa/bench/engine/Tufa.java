package dev.tufa.bench.engine;

import dev.tufa.jdbc.TufaConnection;
import java.lang.management.ManagementFactory;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A private in-memory Tufa database with default settings. */
public final class Tufa extends Engine {
    /** Opens a database on the named backend. */
    public Tufa(String backend, int threads) throws SQLException {
        super("Tufa " + backend, DriverManager.getConnection("jdbc:tufa:;backend=" + backend + ";threads=" + threads));
    }

    /** The heap that survives a full collection, plus what the backend holds off the heap. */
    @Override
    public long memoryBytes() throws SQLException {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() + connection.unwrap(TufaConnection.class).backend().allocatedBytes();
    }
}
