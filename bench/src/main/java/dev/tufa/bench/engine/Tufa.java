package dev.tufa.bench.engine;

import dev.tufa.jdbc.api.TufaConnection;
import java.lang.management.ManagementFactory;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/** A private in-memory Tufa database. */
public final class Tufa extends Connected {
    /** Opens a database on the named backend, with default settings but for those given. */
    public Tufa(String backend, int threads, Map<String, String> settings) throws SQLException {
        super(
                "Tufa " + backend,
                DriverManager.getConnection(
                        "jdbc:tufa:;backend=" + backend + ";threads=" + threads, properties(settings)));
    }

    private static Properties properties(Map<String, String> settings) {
        Properties properties = new Properties();
        properties.putAll(settings);
        return properties;
    }

    /** The heap that survives a full collection, plus what the backend holds off the heap. */
    @Override
    public long memoryBytes() throws SQLException {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
                + connection.unwrap(TufaConnection.class).backend().allocatedBytes();
    }
}
