package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetaDataTest extends JdbcTestBase {
    private DatabaseMetaData meta;

    @BeforeEach
    void createTables() throws SQLException {
        statement.execute(
                "CREATE TABLE order_line (line INTEGER, id BIGINT, Price DECIMAL(9,2) NOT NULL, note VARCHAR(20), PRIMARY KEY (line, id))");
        statement.execute("CREATE TABLE orderXline (a DATE)");
        statement.execute("CREATE VIEW cheap AS SELECT id FROM order_line");
        meta = connection.getMetaData();
    }

    @Test
    void versionIsTheBuilds() throws Exception {
        Path pom = Path.of(System.getProperty("basedir", "."), "pom.xml");
        assertThat(Files.readString(pom)).contains("<version>" + meta.getDriverVersion());
    }

    @Test
    void listsTablesByTypeThenName() throws SQLException {
        assertThat(lines(meta.getTables(null, "public", "%", null), "TABLE_TYPE", "TABLE_NAME"))
                .containsExactly("TABLE order_line", "TABLE orderXline", "VIEW cheap");
        assertThat(lines(
                        meta.getTables(
                                connection.getCatalog(), connection.getSchema(), null, new String[] {"VIEW", "SYNONYM"
                                }),
                        "TABLE_NAME"))
                .containsExactly("cheap");
        assertThat(lines(meta.getTables("other", null, "%", null))).isEmpty();
        assertThat(lines(meta.getTables(null, "other", "%", null))).isEmpty();
    }

    @Test
    void patternsHaveWildcardsAndEscapesAndIgnoreCase() throws SQLException {
        assertThat(lines(meta.getTables(null, "%", "ORDER_LINE", null))).hasSize(2);
        assertThat(lines(meta.getTables(null, "%", "order\\_l%", null), "TABLE_NAME"))
                .containsExactly("order_line");
        assertThat(lines(meta.getTables(null, "%", "order.line", null))).isEmpty();
    }

    @Test
    void listsColumnsOfTablesAndViews() throws SQLException {
        assertThat(lines(
                        meta.getColumns(null, null, "order\\_line", "%e"),
                        "COLUMN_NAME",
                        "ORDINAL_POSITION",
                        "TYPE_NAME",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS",
                        "IS_NULLABLE"))
                .containsExactly("line 1 INTEGER 10 0 NO", "Price 3 DECIMAL 9 2 NO", "note 4 VARCHAR 20 null YES");
        assertThat(lines(meta.getColumns(null, null, "cheap", null), "COLUMN_NAME", "DATA_TYPE"))
                .containsExactly("id " + Types.BIGINT);
    }

    @Test
    void listsPrimaryKeysByColumnName() throws SQLException {
        assertThat(lines(meta.getPrimaryKeys(null, null, "order_line"), "COLUMN_NAME", "KEY_SEQ"))
                .containsExactly("id 2", "line 1");
        assertThat(lines(meta.getPrimaryKeys(null, null, "order_lin_"))).isEmpty();
        assertThat(meta.getImportedKeys(null, null, "order_line").findColumn("DEFERRABILITY"))
                .isEqualTo(14);
    }

    @Test
    void namesFromMetadataWorkInSql() throws SQLException {
        assertThat(lines(meta.getCatalogs())).containsExactly(connection.getCatalog());
        assertThat(lines(meta.getSchemas(), "TABLE_SCHEM"))
                .containsExactly("information_schema", connection.getSchema());
        assertThat(lines(meta.getTableTypes())).containsExactly("LOCAL TEMPORARY", "SYSTEM VIEW", "TABLE", "VIEW");
        assertThat(lines(statement.executeQuery("SELECT * FROM " + connection.getSchema() + ".cheap")))
                .isEmpty();
        List<String> types = lines(meta.getTypeInfo(), "TYPE_NAME");
        assertThat(types).contains("BOOLEAN", "DECIMAL", "VARCHAR", "TIMESTAMP");
        for (String type : types) {
            assertThat(row("SELECT CAST(NULL AS " + type + ")").getMetaData().getColumnTypeName(1))
                    .isEqualTo(type);
        }
    }

    @Test
    void onlyAFolderUsesLocalFiles(@TempDir Path folder) throws SQLException {
        assertThat(meta.usesLocalFiles()).isFalse();
        try (Connection durable = DriverManager.getConnection("jdbc:tufa:" + folder)) {
            assertThat(durable.getMetaData().usesLocalFiles()).isTrue();
        }
    }
}
