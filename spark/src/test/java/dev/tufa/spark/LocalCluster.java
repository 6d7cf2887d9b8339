package dev.tufa.spark;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkContext;

/**
 * Two executor JVMs of one core each, which listen on loopback alone. Spark takes that from this JVM's environment, and
 * its installation from SPARK_HOME, which is filled here.
 */
final class LocalCluster {
    static final String MASTER = "local-cluster[2,1,2048]";

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Map<String, String> PROPERTIES = Map.of(
            "spark.driver.bindAddress", "127.0.0.1",
            "spark.master.rest.enabled", "false",
            "spark.deploy.maxExecutorRetries", "-1",
            "spark.executorEnv.SPARK_SCALA_VERSION", "2.13",
            "spark.executor.cores", "1",
            "spark.executor.memory", "2g",
            "spark.log.level", "OFF");

    private static boolean started;

    private LocalCluster() {}

    /** Has Tufa start Spark, unless it has, and waits for both executors. */
    static synchronized SparkContext start() throws IOException, SQLException {
        if (!started) {
            PROPERTIES.forEach(System::setProperty);
            System.setProperty("spark.executor.extraClassPath", String.join(File.pathSeparator, install()));
            startFromSql();
            started = true;
        }
        SparkContext spark = SparkContext.getOrCreate();
        // The driver counts as one.
        await("two executors", () -> spark.statusTracker().getExecutorInfos().length == 3);
        return spark;
    }

    /** Links the libraries into SPARK_HOME, but not Tufa's jars: Spark must bring those. Returns the class folders. */
    private static List<String> install() throws IOException {
        Path home = Path.of(Objects.requireNonNull(System.getenv("SPARK_HOME"), "SPARK_HOME"));
        if (!home.endsWith("target/spark-home")) {
            throw new IllegalStateException("SPARK_HOME will be emptied, so it must end in target/spark-home");
        }
        if (Files.exists(home)) {
            MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        Path jars = Files.createDirectories(home.resolve("jars"));
        Files.createFile(home.resolve("RELEASE"));
        List<String> folders = new ArrayList<>();
        for (String entry :
                Splitter.on(File.pathSeparator).omitEmptyStrings().split(System.getProperty("java.class.path"))) {
            Path path = Path.of(entry).toAbsolutePath();
            String name = path.getFileName().toString();
            if (Files.isDirectory(path)) {
                folders.add(path.toString());
            } else if (!name.startsWith("tufa")) {
                Files.createSymbolicLink(jars.resolve(name), path);
            }
        }
        return folders;
    }

    private static void startFromSql() throws SQLException {
        try (Connection connection = connect("", "internal.cluster_deals_tables=true");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (i INTEGER)");
            statement.execute("EXPLAIN SELECT * FROM t");
        }
    }

    /** Opens a database, with more settings in the form of the URL. */
    static Connection connect(String database, String settings) throws SQLException {
        return DriverManager.getConnection("jdbc:tufa:" + database + ";cluster=" + MASTER + ";" + settings);
    }

    /** Waits for what Spark does in the background. */
    static void await(String what, BooleanSupplier condition) {
        Instant end = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(end)) {
                throw new AssertionError("waited in vain for " + what);
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }
}
