package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.backend.ArrowBackend;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Arrow readers as tables and as results. */
class ArrowTest extends JavaApiTestBase {
    private static final String ALL_TYPES = """
            SELECT n, n % 2 = 0 AS b, n::SMALLINT AS small, n * 4000000000000000 AS big, n::REAL AS r, n / 4.0 AS d,
                   CASE WHEN n % 3 <> 0 THEN 'é' || n END AS s, n * 0.01 AS price, DATE '2024-01-01' + n AS day,
                   TIMESTAMP '2024-01-01 00:00:00.000001' AS stamp, TIMESTAMPTZ '2024-01-01 00:00:00+00' AS instant,
                   TIME '10:00:00' AS t, INTERVAL '1 month 2 days 3 seconds' AS span, 'ab'::BYTEA AS bytes,
                   '00000000-0000-0001-0000-000000000002'::UUID AS id, [n, NULL] AS list, MAP {'k': n} AS m,
                   {'a': n, 'b': ['x']} AS struct, NULL::INTEGER AS nothing
            FROM generate_series(1, 50) AS x (n)""";

    @Test
    void everyTypeSurvivesTheWayOutAndBack() throws SQLException {
        for (String backend : List.of("heap", "arrow")) {
            reconnect(TINY + ";backend=" + backend);
            tufa().registerArrow("t", tufa().queryArrow(ALL_TYPES + " LIMIT 40 OFFSET 3"));
            assertThat(query("SELECT * FROM t")).hasSize(40).isEqualTo(query(ALL_TYPES + " LIMIT 40 OFFSET 3"));
            assertThat(tufa().backend().allocatedBytes()).isZero();
        }
    }

    @Test
    void arrowsOwnVectorsShowTheValues() throws SQLException, IOException {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = tufa().queryArrow(allocator, ALL_TYPES + " WHERE n BETWEEN ? AND 3", 2)) {
            assertThat(reader.loadNextBatch()).isTrue();
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            assertThat(Stream.of("n", "b", "s", "price", "list")
                            .map(name -> root.getVector(name).toString()))
                    .containsExactly("[2, 3]", "[true, false]", "[é2, null]", "[0.02, 0.03]", "[[2,null], [3,null]]");
            assertThat(reader.loadNextBatch()).isFalse();
            assertThat(root.getRowCount()).isZero();
        }
    }

    @Test
    void flatColumnsOfTheArrowBackendAreNotCopied() throws SQLException, IOException {
        reconnect("backend=arrow");
        try (ArrowReader reader = tufa().queryArrow("SELECT n / 2.0 AS d FROM generate_series(1, 2000) AS x (n)")) {
            BufferAllocator allocator = ((ArrowBackend) tufa().backend()).allocator();
            assertThat(reader.loadNextBatch()).isTrue();
            assertThat(reader.getVectorSchemaRoot().getVector(0).getObject(1998))
                    .isEqualTo(999.5);
            assertThat(allocator.getPeakMemoryAllocation()).isBetween(16_000L, 20_000L);
        }
    }

    @Test
    void aQuerysFailureIsTheCauseOfAnIoException() throws SQLException, IOException {
        try (ArrowReader reader = tufa().queryArrow("SELECT 1 / n FROM generate_series(0, 1) AS x (n)")) {
            assertThatThrownBy(reader::loadNextBatch)
                    .isInstanceOf(IOException.class)
                    .hasCauseInstanceOf(java.sql.SQLDataException.class);
        }
    }

    @Test
    void aFilesColumnOfTheNullTypeTakesItsTypeFromOtherFiles(@TempDir Path folder) throws SQLException, IOException {
        try (VectorSchemaRoot root = VectorSchemaRoot.of(new NullVector("seen", 2), new NullVector("tags", 2));
                OutputStream out = Files.newOutputStream(folder.resolve("b.arrows"));
                ArrowStreamWriter writer = new ArrowStreamWriter(root, null, out)) {
            writer.writeBatch();
        }
        String typed = "COPY (SELECT DATE '2024-02-28' AS seen, ['x'] AS tags) TO '%s'";
        String all = "SELECT seen + 1, tags[1] FROM '%s/*.arrows'".formatted(folder);
        statement.execute(typed.formatted(folder.resolve("c.arrows")));
        assertThat(query(all)).containsExactly("null null", "null null", "2024-02-29 x");
        Files.move(folder.resolve("c.arrows"), folder.resolve("a.arrows"));
        assertThat(query(all)).containsExactly("2024-02-29 x", "null null", "null null");
        assertThat(query(all + " WHERE seen IS NULL")).hasSize(2);
    }

    /** Gives two batches of one dictionary-coded column, and changes the dictionary between them. */
    private static final class Coded extends ArrowReader {
        private int loaded;
        private int closings;

        Coded(BufferAllocator allocator) {
            super(allocator);
        }

        @Override
        protected org.apache.arrow.vector.types.pojo.Schema readSchema() {
            FieldType type = new FieldType(true, ArrowType.Utf8.INSTANCE, new DictionaryEncoding(7, false, null));
            return new org.apache.arrow.vector.types.pojo.Schema(
                    List.of(new org.apache.arrow.vector.types.pojo.Field("s", type, null)));
        }

        @Override
        public boolean loadNextBatch() throws IOException {
            VarCharVector entries = (VarCharVector) lookup(7).getVector();
            entries.reset();
            entries.setSafe(0, ("v" + loaded).getBytes(StandardCharsets.UTF_8));
            entries.setValueCount(1);
            IntVector codes = (IntVector) getVectorSchemaRoot().getVector(0);
            codes.setSafe(0, 0);
            codes.setNull(1);
            getVectorSchemaRoot().setRowCount(2);
            return loaded++ < 2;
        }

        @Override
        public long bytesRead() {
            return 0;
        }

        @Override
        protected void closeReadSource() {
            closings++;
        }
    }

    @Test
    void oneStatementMayUseAReaderInAnyWay() throws SQLException {
        reconnect(TINY + ";backend=arrow");
        statement.execute("CREATE TABLE u AS SELECT n, n % 3 AS g FROM generate_series(1, 9) AS x (n)");
        for (String sql : List.of(
                "SELECT g, count(DISTINCT n), median(n) FROM @ GROUP BY CUBE (g) ORDER BY g",
                "SELECT a.n, b.g FROM @ a JOIN @ b ON a.n = b.n + 1 ORDER BY 1",
                "SELECT g FROM @ UNION ALL SELECT count(*) FROM @",
                "SELECT count(*) FROM u WHERE n NOT IN (SELECT g FROM @)",
                "SELECT count(*) FROM @ a FULL JOIN u ON a.n = u.g",
                "SELECT n, (SELECT max(b.n) FROM u b WHERE b.n < a.n) FROM @ a ORDER BY n",
                "SELECT n, (SELECT max(b.n) FROM @ b WHERE b.n < a.n) FROM u a ORDER BY n",
                "WITH w AS (SELECT * FROM @) SELECT count(*) FROM w a JOIN w b ON a.g = b.g",
                "WITH RECURSIVE r (a) AS (SELECT 1 UNION SELECT n FROM r JOIN @ ON n = a + 1) SELECT count(*) FROM r")) {
            tufa().registerArrow("t", tufa().queryArrow("SELECT * FROM u"));
            assertThat(query(sql.replace("@", "t"))).as(sql).isEqualTo(query(sql.replace("@", "u")));
        }
    }

    @Test
    void aReaderIsScannedOnceAndThenClosed() throws SQLException {
        try (BufferAllocator allocator = new RootAllocator()) {
            Coded reader = new Coded(allocator);
            tufa().registerArrow("t", reader);
            query("EXPLAIN SELECT * FROM t");
            assertThat(query("SELECT * FROM t LIMIT 0")).isEmpty();
            assertThat(query("SELECT s FROM t")).containsExactly("v0", "null", "v1", "null");
            assertThat(reader.closings).isEqualTo(1);
            assertThat(assertFails("55000", () -> query("SELECT count(*) FROM t"))
                            .getMessage())
                    .contains("CREATE TABLE AS");
            tufa().registerArrow("t", new Coded(allocator));
            assertThat(query("SELECT count(*) FROM t a JOIN t b ON a.s = b.s")).containsExactly("2");
            assertFails("55000", () -> query("SELECT * FROM t a JOIN t b ON a.s = b.s"));
            Coded unread = new Coded(allocator);
            tufa().registerArrow("t", unread);
            connection.close();
            assertThat(List.of(reader.closings, unread.closings)).containsExactly(1, 1);
        }
    }
}
