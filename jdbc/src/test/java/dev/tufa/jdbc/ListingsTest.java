package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Defaults;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Checks what {@link DatabaseMetaData} says against what SQL then does. */
class ListingsTest extends JdbcTestBase {
    private DatabaseMetaData meta;

    @BeforeEach
    void getMetaData() throws SQLException {
        meta = connection.getMetaData();
    }

    @Test
    void listingsHaveTheColumnsThatH2Gives() throws Exception {
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:")) {
            // JDBC gives no names to three reserved columns, and H2 adds a VALUE of its own.
            assertThat(labels(meta))
                    .containsExactlyInAnyOrderElementsOf(Lists.transform(
                            labels(h2.getMetaData()),
                            line -> line.replace("RESERVED", "FUTURE_USE")
                                    .replace("DESCRIPTION VALUE", "DESCRIPTION")));
        }
    }

    private static List<String> labels(DatabaseMetaData of) throws Exception {
        List<String> listings = new ArrayList<>();
        for (Method method : DatabaseMetaData.class.getMethods()) {
            if (method.getReturnType() == ResultSet.class) {
                Object[] arguments = Stream.of(method.getParameterTypes())
                        .map(type -> type == String.class ? "x" : Defaults.defaultValue(type))
                        .toArray();
                try (ResultSet rows = (ResultSet) method.invoke(of, arguments)) {
                    StringJoiner line = new StringJoiner(" ", method.getName() + ": ", "");
                    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                        line.add(rows.getMetaData().getColumnLabel(column));
                    }
                    listings.add(line.toString());
                }
            }
        }
        return listings;
    }

    @Test
    void everyListedRelationCanBeReadByItsFullNameAndHasTheListedColumns() throws SQLException {
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:listed")) {
            h2.createStatement().execute("CREATE TABLE far (a INT, b VARCHAR(5), PRIMARY KEY (b, a))");
            statement.execute("""
                    ATTACH 'jdbc:h2:mem:listed' AS other;
                    CREATE SCHEMA "odd %"; CREATE TABLE "odd %"."a_b\\c" (x DECIMAL(9, 2) NOT NULL, y INTEGER[]);
                    CREATE TEMPORARY TABLE scratch (z DATE); CREATE VIEW seen AS SELECT now() AS t""");
            assertThat(lines(meta.getCatalogs())).containsExactly("other", "tufa");
            assertThat(lines(meta.getSchemas("OTHER", "%"))).containsExactly("PUBLIC other");
            assertThat(lines(meta.getPrimaryKeys("other", null, "far"), "TABLE_CAT", "COLUMN_NAME", "KEY_SEQ"))
                    .containsExactly("other A 2", "other B 1");

            List<String> seen = new ArrayList<>();
            for (ResultSet tables = meta.getTables(null, null, null, null); tables.next(); ) {
                seen.add(tables.getString("TABLE_TYPE") + " " + tables.getString("TABLE_NAME"));
                checkColumns(
                        tables.getString("TABLE_CAT"), tables.getString("TABLE_SCHEM"), tables.getString("TABLE_NAME"));
            }
            assertThat(seen)
                    .containsSubsequence(
                            "LOCAL TEMPORARY scratch", "SYSTEM VIEW columns", "TABLE FAR", "TABLE a_b\\c", "VIEW seen");
        }
    }

    private void checkColumns(String catalog, String schema, String table) throws SQLException {
        String sql = "SELECT * FROM \"" + String.join("\".\"", catalog, schema, table) + "\"";
        ResultSetMetaData read = statement.executeQuery(sql).getMetaData();
        List<String> expected = new ArrayList<>();
        for (int column = 1; column <= read.getColumnCount(); column++) {
            expected.add(read.getColumnName(column) + " " + read.getColumnType(column) + " "
                    + read.getColumnTypeName(column));
        }
        assertThat(lines(
                        meta.getColumns(catalog, escaped(schema), escaped(table), "%"),
                        "COLUMN_NAME",
                        "DATA_TYPE",
                        "TYPE_NAME"))
                .isEqualTo(expected);
    }

    private String escaped(String name) throws SQLException {
        return name.replaceAll("[%_\\\\]", Matcher.quoteReplacement(meta.getSearchStringEscape()) + "$0");
    }

    @Test
    void connectionWithoutFileAccessSeesNoAttachedDatabase() throws SQLException {
        try (Connection owner = DriverManager.getConnection("jdbc:tufa:mem:listing");
                Connection guest = DriverManager.getConnection("jdbc:tufa:mem:listing;file_access=false")) {
            owner.createStatement().execute("ATTACH 'jdbc:h2:mem:unlisted' AS secret");
            assertThat(lines(guest.getMetaData().getCatalogs())).containsExactly("tufa");
            assertThat(lines(guest.getMetaData().getSchemas("secret", null))).isEmpty();
        }
    }

    @Test
    void listsKeysAndIndexes() throws SQLException {
        statement.execute(
                "CREATE TABLE t (a INTEGER, b DATE, c VARCHAR, CONSTRAINT pk PRIMARY KEY (b, a), CONSTRAINT one UNIQUE (c));"
                        + " CREATE INDEX by_a ON t (a)");
        String[] labels = {"NON_UNIQUE", "INDEX_NAME", "ORDINAL_POSITION", "COLUMN_NAME"};
        assertThat(lines(meta.getIndexInfo("tufa", "public", "t", false, true), labels))
                .containsExactly("false one 1 c", "false pk 1 b", "false pk 2 a", "true by_a 1 a");
        assertThat(lines(meta.getIndexInfo(null, null, "t", true, true))).hasSize(3);
        assertThat(lines(
                        meta.getBestRowIdentifier(null, null, "t", DatabaseMetaData.bestRowSession, false),
                        "COLUMN_NAME",
                        "TYPE_NAME"))
                .containsExactly("b DATE", "a INTEGER");
    }

    @Test
    void listsBuiltInFunctionsWithTheirSignatures() throws SQLException {
        assertThat(lines(meta.getFunctions(null, null, "%"), "FUNCTION_NAME", "FUNCTION_TYPE"))
                .contains("abs 1", "sum 1", "rank 1", "levenshtein 1", "read_csv 2", "unnest 2")
                .doesNotContain("unnest 1", "-> 1", "operator [] 1");
        assertThat(lines(meta.getFunctions(null, "public", "%"))).isEmpty();
        assertThat(lines(meta.getFunctions("tufa", "", "TO\\_Y%"), "FUNCTION_NAME"))
                .containsExactly("to_years");
        assertThat(lines(
                        meta.getFunctionColumns(null, null, "cbrt", "%"),
                        "COLUMN_TYPE",
                        "ORDINAL_POSITION",
                        "TYPE_NAME"))
                .containsExactly(
                        DatabaseMetaData.functionReturn + " 0 DOUBLE", DatabaseMetaData.functionColumnIn + " 1 DOUBLE");
    }

    @Test
    void everyListedEscapeFunctionRuns() throws SQLException {
        List<String> arguments = List.of(
                "",
                "1",
                "1, 1",
                "'a'",
                "'a', 1",
                "'a', 'b'",
                "'a', 'b', 'c'",
                "'a', 1, 1, 'b'",
                "'a' IN 'b'",
                "now()",
                "YEAR FROM now()",
                "SQL_TSI_DAY, 1, now()",
                "SQL_TSI_DAY, now(), now()");
        String names = String.join(
                ",",
                meta.getNumericFunctions(),
                meta.getStringFunctions(),
                meta.getTimeDateFunctions(),
                meta.getSystemFunctions());
        assertThat(Splitter.on(',').split(names))
                .hasSizeGreaterThan(60)
                .allMatch(
                        name -> arguments.stream().anyMatch(given -> runs("SELECT {fn " + name + "(" + given + ")}")));
    }

    @Test
    void listedKeywordsNeedQuotes() throws SQLException {
        assertThat(Splitter.on(',').split(meta.getSQLKeywords()))
                .allMatch(word -> !runs("CREATE TABLE " + word + " (a INTEGER)"))
                .allMatch(word -> runs("CREATE TABLE \"" + word + "\" (a INTEGER)"));
        assertThat(runs("SELECT 1 AS a" + meta.getExtraNameCharacters())).isTrue();
    }

    @Test
    void listedLiteralsAndConversionsWork() throws SQLException {
        Map<String, String> samples = Map.of(
                "DATE",
                "2024-01-05",
                "TIME",
                "01:02:03",
                "TIMESTAMP",
                "2024-01-05 01:02",
                "TIMESTAMP WITH TIME ZONE",
                "2024-01-05 01:02Z",
                "UUID",
                new UUID(1, 2).toString());
        for (ResultSet types = meta.getTypeInfo(); types.next(); ) {
            String name = types.getString("TYPE_NAME");
            if (types.getString("LITERAL_PREFIX") != null) {
                String literal = types.getString("LITERAL_PREFIX")
                        + samples.getOrDefault(name, "1")
                        + types.getString("LITERAL_SUFFIX");
                assertThat(row("SELECT " + literal).getMetaData().getColumnTypeName(1))
                        .isEqualTo(name);
            }
        }
        List<JDBCType> plain = List.of(
                JDBCType.BOOLEAN,
                JDBCType.BIGINT,
                JDBCType.DOUBLE,
                JDBCType.VARCHAR,
                JDBCType.DATE,
                JDBCType.TIME,
                JDBCType.VARBINARY);
        for (JDBCType from : plain) {
            for (JDBCType to : plain) {
                assertThat(meta.supportsConvert(from.getVendorTypeNumber(), to.getVendorTypeNumber()))
                        .as("%s to %s", from, to)
                        .isEqualTo(runs("SELECT {fn CONVERT(NULL::" + from + ", SQL_" + to + ")}"));
            }
        }
    }

    private boolean runs(String sql) {
        try {
            statement.execute(sql);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }
}
