package dev.tufa.bench.suite;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The TPC-DS tables and its 99 queries, four of which have two parts. Schema and rows come from the io.trino.tpcds
 * library, and the query texts from Apache Spark's tests. There is one variant, and no table has a key.
 */
public record Tpcds(BigDecimal scale) implements Suite {
    private static final int QUERIES = 99;
    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

    @Override
    public String name() {
        return "tpcds-sf" + scale.stripTrailingZeros().toPlainString();
    }

    @Override
    public List<Table> tables() {
        return io.trino.tpcds.Table.getBaseTables().stream()
                .filter(table -> table != io.trino.tpcds.Table.DBGEN_VERSION)
                .map(this::table)
                .toList();
    }

    @Override
    public List<Query> queries(int variant) {
        return IntStream.rangeClosed(1, QUERIES)
                .boxed()
                .flatMap(number -> IN_TWO_PARTS.contains(number)
                        ? Stream.of("q" + number + "a", "q" + number + "b")
                        : Stream.of("q" + number))
                .map(name -> new Query(name, text(name)))
                .toList();
    }

    private Table table(io.trino.tpcds.Table table) {
        String columns =
                Arrays.stream(table.getColumns()).map(Tpcds::definition).collect(joining(", "));
        return new Table(table.getName(), columns, "", () -> lines(table));
    }

    private Stream<String> lines(io.trino.tpcds.Table table) {
        Session session =
                Session.getDefaultSession().withScale(scale.doubleValue()).withTable(table);
        // A step of the generator gives a list of rows: this table's, or none for a sale that was not returned.
        return Streams.stream(Results.constructResults(table, session))
                .flatMap(rows -> rows.stream().limit(1))
                .map(row -> row.stream().map(cell -> Objects.toString(cell, "")).collect(joining("|")));
    }

    private static String definition(Column column) {
        ColumnType type = column.getType();
        String sql = switch (type.getBase()) {
            case IDENTIFIER -> "BIGINT";
            case INTEGER, DATE, TIME -> type.getBase().name();
            case DECIMAL ->
                "DECIMAL(%d,%d)"
                        .formatted(
                                type.getPrecision().orElseThrow(),
                                type.getScale().orElseThrow());
            case CHAR, VARCHAR -> "VARCHAR(" + type.getPrecision().orElseThrow() + ")";
        };
        return column.getName() + " " + sql;
    }

    /** Spark's text as standard SQL. */
    private static String text(String name) {
        return ResourceText.read("tpcds/" + name + ".sql")
                .replaceAll("--.*", "")
                .replace('`', '"')
                .replaceAll("\\bc_last_review_date\\b", "c_last_review_date_sk")
                .replaceAll("\\) at,", ") am,")
                .replace(";", "")
                .strip();
    }
}
