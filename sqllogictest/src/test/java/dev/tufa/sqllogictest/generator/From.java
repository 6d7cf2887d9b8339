package dev.tufa.sqllogictest.generator;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A FROM clause, or one item of it.
 *
 * @param identity columns that tell its rows apart, or none if there are no such columns
 */
record From(Sql sql, List<Column> columns, List<Column> identity) {
    static From table(String name, String alias) {
        List<Column> columns =
                Table.COLUMNS.stream().map(column -> column.in(alias)).toList();
        return new From(Sql.of(name, " ", alias), columns, columns.subList(0, 1));
    }

    /** An item whose columns are named v0, v1 and so on. */
    static From derived(Sql source, List<Domain> domains, String alias) {
        List<Column> columns = IntStream.range(0, domains.size())
                .mapToObj(i -> new Column("v" + i, domains.get(i)).in(alias))
                .toList();
        return new From(Sql.of(source, " ", alias), columns, List.of());
    }

    From bracketed() {
        return new From(Sql.of("(", sql, ")"), columns, identity);
    }

    From join(String kind, From right, Sql condition) {
        boolean identified = !identity.isEmpty() && !right.identity.isEmpty();
        return new From(
                Sql.of(sql, kind, right.sql, condition).or(sql).or(right.sql),
                Scope.concat(columns, right.columns),
                identified ? Scope.concat(identity, right.identity) : List.of());
    }
}
