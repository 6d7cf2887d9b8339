package dev.tufa.bench.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The queries of another suite, on views of Parquet files in place of its tables. */
public record InParquet(Suite suite) implements Suite {
    @Override
    public String name() {
        return "parquet-" + suite.name();
    }

    @Override
    public List<Table> tables() {
        return suite.tables();
    }

    @Override
    public List<String> prepare(Path data, boolean keys) throws IOException, SQLException {
        List<String> views = new ArrayList<>();
        for (Table table : tables()) {
            views.add(new DataFiles(suite, data).view(table, ".parquet"));
        }
        return views;
    }

    @Override
    public List<Query> queries(int variant) {
        return suite.queries(variant);
    }
}
