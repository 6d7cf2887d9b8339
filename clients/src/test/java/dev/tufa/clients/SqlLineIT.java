package dev.tufa.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

/** sqlline as it is published, with its own defaults. */
class SqlLineIT extends ShopTestBase {
    @Test
    void runsAScriptAndBrowses(@TempDir Path folder) throws Exception {
        Path script = Files.writeString(folder.resolve("script.sql"), """
                !tables
                !columns orders
                !primarykeys orders
                !indexes customers
                !typeinfo
                !dbinfo
                !autocommit off
                DELETE FROM orders;
                !rollback
                SELECT * FROM revenue ORDER BY name;
                """);
        System.setProperty(SqlLine.SQLLINE_BASE_DIR, folder.toString());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        SqlLine sqlLine = new SqlLine();
        sqlLine.setOutputStream(out);
        sqlLine.setErrorStream(err);
        String[] arguments = {"-u", shop.url(), "-n", "ann", "-p", "", "--outputFormat=csv", "--run=" + script};
        assertThat(sqlLine.begin(arguments, InputStream.nullInputStream(), false))
                .as("%s", err)
                .isEqualTo(SqlLine.Status.OK);
        assertThat(err.toString(UTF_8)).doesNotContain("Error", "Exception", "not supported");
        assertThat(out.toString(UTF_8))
                .contains("'public','revenue','VIEW'", "'orders','total','3','DECIMAL'", "'orders','id','1'")
                .contains("'Ada','25.00'", "'Björn','100.00'");
    }
}
