package dev.tufa.sqllogictest.generator;

import java.util.List;

/** A name that an expression may use. */
record Column(String name, Domain domain) {
    static Sql list(List<Column> columns) {
        return Sql.join(", ", columns.stream().map(Column::name).toList());
    }

    Column in(String alias) {
        return new Column(alias + "." + name, domain);
    }
}
