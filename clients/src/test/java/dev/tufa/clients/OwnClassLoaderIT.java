package dev.tufa.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads the jar as a BI tool does: in a class loader of its own, which is not the thread's context loader. */
class OwnClassLoaderIT {
    private static final String IN_MEMORY = "jdbc:tufa:mem:same-name";
    private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

    @Test
    void twoCopiesWorkApart(@TempDir Path folder) throws Exception {
        try (URLClassLoader first = newLoader();
                URLClassLoader second = newLoader()) {
            try (Connection one = connect(first, IN_MEMORY);
                    Connection other = connect(second, IN_MEMORY);
                    Statement statement = one.createStatement()) {
                assertThat(one.getClass().getClassLoader()).isSameAs(first);
                statement.execute(Shop.SCRIPT);
                for (String type : List.of("csv", "json", "parquet", "arrow")) {
                    String file = "'" + folder.resolve("revenue." + type) + "'";
                    statement.execute("COPY (SELECT * FROM revenue) TO " + file);
                    assertThat(Shop.value(other, "SELECT upper(max(name)) FROM " + file))
                            .isEqualTo("BJÖRN");
                }
                assertThat(Shop.value(one, "SELECT count(DISTINCT i) FROM range(1000000) AS t(i)"))
                        .isEqualTo("1000000");
                assertThatThrownBy(() -> Shop.value(other, "SELECT * FROM revenue"))
                        .hasFieldOrPropertyWithValue("SQLState", "42P01");
            }
        }
    }

    @Test
    void theLastConnectionLeavesNoThreadAndNoOpenFile(@TempDir Path folder) throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        String url = "jdbc:tufa:" + folder.resolve("db") + ";threads=2";
        String file = "'" + folder.resolve("numbers.parquet") + "'";
        try (URLClassLoader loader = newLoader()) {
            try (Connection connection = connect(loader, url)) {
                Statement unclosed = connection.createStatement();
                unclosed.execute("CREATE TABLE numbers AS SELECT i FROM range(500000) AS t(i)");
                unclosed.execute("COPY numbers TO " + file);
                assertThat(unclosed.executeQuery("SELECT * FROM " + file).next())
                        .isTrue();
                assertThat(threadsSince(before)).isNotEmpty();
            }
            assertThat(threadsSince(before)).isEmpty();
            assumeTrue(Files.isDirectory(DESCRIPTORS), "only Linux lists a process's open files");
            try (Stream<Path> descriptors = Files.list(DESCRIPTORS)) {
                for (Path descriptor : descriptors.toList()) {
                    assertThat(descriptor.toFile().getCanonicalPath())
                            .doesNotStartWith(folder.toRealPath().toString());
                }
            }
        }
    }

    private static List<String> threadsSince(Set<Thread> before) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread))
                .map(Thread::getName)
                .toList();
    }

    private static URLClassLoader newLoader() throws IOException {
        URL jar = Path.of(System.getProperty("tufa.jar")).toUri().toURL();
        return new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader());
    }

    private static Connection connect(ClassLoader loader, String url) throws Exception {
        Driver driver = loader.loadClass("dev.tufa.jdbc.Driver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
        Properties properties = new Properties();
        properties.putAll(Map.of("user", "", "password", "", "ApplicationName", "a tool"));
        return driver.connect(url, properties);
    }
}
