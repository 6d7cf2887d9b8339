package dev.tufa.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableList;
import com.google.flatbuffers.FlatBufferBuilder;
import dev.tufa.jdbc.api.TufaConnection;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar behind an application's own, older Guava, Jackson, Calcite and Arrow on one class path. */
class OtherVersionsIT extends ShopTestBase {
    @Test
    void theLibrariesAreTheApplications() {
        assertThat(sourceOf(shop.connection().getClass())).endsWith("/tufa.jar");
        assertThat(sourceOf(ImmutableList.class)).contains("guava-25.1");
        assertThat(sourceOf(ObjectMapper.class)).contains("jackson-databind-2.18");
        assertThat(sourceOf(org.apache.calcite.jdbc.Driver.class)).contains("calcite-core-1.32");
        assertThat(sourceOf(ArrowReader.class)).contains("arrow-vector-");
        assertThat(sourceOf(FlatBufferBuilder.class)).contains("flatbuffers-java-");
    }

    @Test
    void eachCalciteKeepsItsOwnRules() throws SQLException {
        String average = "SELECT avg(x) FROM (VALUES (1), (2)) AS t(x)";
        assertThat(value(average)).isEqualTo("1.5");
        try (Connection calcite = DriverManager.getConnection("jdbc:calcite:")) {
            assertThat(Shop.value(calcite, average)).isEqualTo("1");
        }
        assertThat(value("SELECT '千' || 7")).isEqualTo("千7");
    }

    @Test
    void jacksonReadsWhatTufaWrites(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("customer.json");
        try (Statement statement = shop.connection().createStatement()) {
            statement.execute("COPY (SELECT * FROM customers WHERE id = 2) TO '" + file + "'");
        }
        assertThat(new ObjectMapper().readTree(file.toFile()).get("name").asText())
                .isEqualTo("Björn");
    }

    @Test
    void arrowFilesAndResultsWorkWithTheApplicationsArrow(@TempDir Path folder) throws Exception {
        String file = "'" + folder.resolve("customers.arrow") + "'";
        try (Statement statement = shop.connection().createStatement()) {
            statement.execute("COPY customers TO " + file);
        }
        TufaConnection tufa = shop.connection().unwrap(TufaConnection.class);
        try (ArrowReader reader = tufa.queryArrow("SELECT max(id) AS id FROM " + file)) {
            assertThat(reader.loadNextBatch()).isTrue();
            assertThat(reader.getVectorSchemaRoot().getVector("id").getObject(0))
                    .isEqualTo(3);
        }
    }

    private static String sourceOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().getPath();
    }
}
