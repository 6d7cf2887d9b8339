package dev.tufa.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import schemacrawler.schema.Catalog;
import schemacrawler.schema.Column;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptions;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import us.fatehi.utility.datasource.DatabaseConnectionSource;
import us.fatehi.utility.datasource.DatabaseConnectionSources;
import us.fatehi.utility.datasource.MultiUseUserCredentials;

class SchemaCrawlerIT extends ShopTestBase {
    @Test
    @SuppressWarnings("try") // Its source's close() may throw anything.
    void crawlsEverythingWithoutAFailedCall() throws Exception {
        Logger log = Logger.getLogger("schemacrawler");
        Failures failures = new Failures();
        log.addHandler(failures);
        // Its INFO records would fill the build's log.
        Logger.getLogger("").setLevel(Level.WARNING);
        Catalog catalog;
        try (DatabaseConnectionSource source =
                DatabaseConnectionSources.newDatabaseConnectionSource(shop.url(), new MultiUseUserCredentials())) {
            SchemaCrawlerOptions options = SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
                    .withLoadOptions(LoadOptionsBuilder.builder()
                            .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                            .toOptions());
            catalog = SchemaCrawlerUtility.getCatalog(source, options);
        } finally {
            log.removeHandler(failures);
        }
        assertThat(failures.seen).isEmpty();
        assertThat(catalog.getDatabaseInfo().getProductName()).isEqualTo("Tufa");
        assertThat(table(catalog, "revenue").getTableType().isView()).isTrue();
        assertThat(table(catalog, "customers").getIndexes()).hasSize(2).allMatch(index -> index.isUnique());
        assertThat(table(catalog, "orders").getColumns().stream().map(SchemaCrawlerIT::describe))
                .containsExactly(
                        "id BIGINT key required",
                        "customer_id INTEGER required",
                        "total DECIMAL(10, 2)",
                        "placed TIMESTAMP",
                        "paid BOOLEAN");
    }

    private static Table table(Catalog catalog, String name) {
        return catalog.getTables().stream()
                .filter(table -> table.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static String describe(Column column) {
        return column.getName() + " " + column.getColumnDataType().getName() + column.getWidth()
                + (column.isPartOfPrimaryKey() ? " key" : "") + (column.isNullable() ? "" : " required");
    }

    /** SchemaCrawler only logs a metadata call that fails. */
    private static final class Failures extends Handler {
        final Queue<String> seen = new ConcurrentLinkedQueue<>();

        @Override
        public void publish(LogRecord record) {
            if (record.getThrown() != null && record.getLevel().intValue() >= Level.WARNING.intValue()) {
                seen.add(record.getMessage() + ": " + record.getThrown());
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
