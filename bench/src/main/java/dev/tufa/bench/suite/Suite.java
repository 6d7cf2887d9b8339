package dev.tufa.bench.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A schema, its data at one scale, and queries over it. */
public interface Suite {
    /** The name in reports, and of the folder that caches the data: it tells the scale too. */
    String name();

    /** The tables, in the order in which they are loaded. */
    List<Table> tables();

    /** Generates whatever {@code data} does not hold yet, and returns the statements that set a database up. */
    default List<String> prepare(Path data, boolean keys) throws IOException, SQLException {
        Path folder = data.resolve(name());
        List<String> statements = new ArrayList<>();
        for (Table table : tables()) {
            table.generate(folder);
            statements.add(table.createStatement(keys));
            statements.add(table.copyStatement(folder));
        }
        return statements;
    }

    /** The queries. Variants differ only in their literals, and variant 0 is the usual one. */
    List<Query> queries(int variant);
}
