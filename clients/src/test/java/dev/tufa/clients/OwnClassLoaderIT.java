package dev.tufa.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads the jar as a BI tool does: in a class loader of its own, which is not the thread's context loader. */
class OwnClassLoaderIT {
    @Test
    void twoCopiesWorkApart(@TempDir Path folder) throws Exception {
        try (URLClassLoader first = newLoader();
                URLClassLoader second = newLoader()) {
            try (Connection one = connect(first);
                    Connection other = connect(second);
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

    private static URLClassLoader newLoader() throws IOException {
        URL jar = Path.of(System.getProperty("tufa.jar")).toUri().toURL();
        return new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader());
    }

    private static Connection connect(ClassLoader loader) throws Exception {
        Driver driver = loader.loadClass("dev.tufa.jdbc.Driver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
        Properties properties = new Properties();
        properties.putAll(Map.of("user", "", "password", "", "ApplicationName", "a tool"));
        return driver.connect("jdbc:tufa:mem:same-name", properties);
    }
}
