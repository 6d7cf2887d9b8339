package dev.tufa.bench.suite;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** TPC-H's tables as files that DuckDB wrote with its default settings, and the work that is raced on them. */
public record TpchFiles(Work work, Tpch tpch, Path data) implements Suite {
    /** What is timed. */
    public enum Work {
        /** All of TPC-H, on views of Parquet files. */
        PARQUET,
        /** The queries that read each table once, on views of CSV files whose types are detected. */
        CSV,
        /** Loading CSV files, into declared columns and into detected ones. */
        CSV_LOAD,
        /** Queries on JSON Lines, flat and nested, and loading them. */
        JSON,
        /** Writing stored tables to files. */
        EXPORT
    }

    private static final Set<String> ON_CSV = Set.of("q1", "q3", "q6", "q12", "q13", "q14", "q19");
    private static final Set<String> LARGE_TABLES = Set.of("lineitem", "orders");
    private static final Pattern COLUMN = Pattern.compile("(\\w+) (\\w+)\\S* NOT NULL");
    private static final String NESTED_ORDERS = """
            (SELECT o_orderkey AS id, {'key': o_custkey, 'clerk': o_clerk} AS customer,
                    [{'kind': o_orderpriority, 'amount': o_totalprice}, {'kind': o_orderstatus, 'amount': 1}] AS charges,
                    string_split(o_comment, ' ') AS words
             FROM orders)""";

    @Override
    public String name() {
        return work.name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + tpch.name();
    }

    @Override
    public List<Table> tables() {
        Set<String> names = switch (work) {
            case PARQUET -> Set.copyOf(Lists.transform(tpch.tables(), Table::name));
            case CSV -> Set.of("lineitem", "orders", "customer", "part");
            case JSON -> Set.of("orders", "customer");
            case CSV_LOAD, EXPORT -> LARGE_TABLES;
        };
        return tpch.tables().stream()
                .filter(table -> names.contains(table.name()))
                .toList();
    }

    @Override
    public List<String> prepare(Path root, boolean keys) throws IOException, SQLException {
        Path folder = root.resolve(tpch.name());
        Files.createDirectories(files().file(""));
        List<String> statements = new ArrayList<>();
        for (Table table : tables()) {
            if (work == Work.EXPORT) {
                table.generate(folder);
                statements.addAll(List.of(table.createStatement(keys), table.copyStatement(folder)));
                continue;
            }
            String view =
                    files().view(table, work == Work.PARQUET ? ".parquet" : work == Work.JSON ? ".jsonl" : ".csv");
            if (work == Work.JSON && table.name().equals("orders")) {
                files().write(table, NESTED_ORDERS, "nested.jsonl");
            }
            if (work != Work.CSV_LOAD) {
                statements.add(view);
            }
        }
        return statements;
    }

    @Override
    public List<Query> queries(int variant) {
        return switch (work) {
            case PARQUET -> tpch.queries(variant);
            case CSV ->
                tpch.queries(variant).stream()
                        .filter(query -> ON_CSV.contains(query.name()))
                        .toList();
            case CSV_LOAD ->
                tables().stream()
                        .flatMap(table -> loads(table, ".csv", " (HEADER true)"))
                        .toList();
            case JSON ->
                Stream.concat(onJson(variant), loads(table("orders"), ".jsonl", ""))
                        .toList();
            case EXPORT -> exports();
        };
    }

    private Stream<Query> loads(Table table, String extension, String options) {
        String name = table.name() + "_copy";
        String file = files().quoted(table.name() + extension);
        String drop = "DROP TABLE IF EXISTS " + name;
        String create = "CREATE TABLE %s (%s)".formatted(name, table.columns());
        String check = digest(table, name);
        return Stream.of(
                new Query(
                        "copy-" + table.name(),
                        "COPY %s FROM %s%s".formatted(name, file, options),
                        new Query.Effect(List.of(drop, create), check, null)),
                new Query(
                        "create-" + table.name(),
                        "CREATE TABLE %s AS SELECT * FROM %s".formatted(name, file),
                        new Query.Effect(List.of(drop), check, null)));
    }

    private Stream<Query> onJson(int variant) {
        return Stream.of(
                new Query("two-fields", "SELECT o_orderpriority, sum(o_totalprice) FROM orders GROUP BY 1"),
                new Query("all-fields", digest(table("orders"), "orders")),
                new Query(
                        "nested",
                        "SELECT n.charges[1].kind, sum(n.charges[1].amount), max(n.customer.clerk), max(n.words[2]) FROM "
                                + files().quoted("nested.jsonl") + " n GROUP BY 1"),
                Iterables.find(tpch.queries(variant), query -> query.name().equals("q13")));
    }

    private List<Query> exports() {
        return List.of(
                export("parquet-lineitem", "lineitem", "out.parquet", ""),
                export("parquet-orders", "orders", "out.parquet", ""),
                export("parquet-zstd", "orders", "out.parquet", " (COMPRESSION zstd)"),
                export("parquet-partitions", "orders", "out", " (FORMAT parquet, PARTITION_BY (o_orderpriority))"),
                export("csv-lineitem", "lineitem", "out.csv", " (HEADER true)"),
                export("csv-orders", "orders", "out.csv", " (HEADER true)"),
                export("json-orders", "orders", "out.jsonl", ""));
    }

    private Query export(String name, String table, String target, String options) {
        String written = files().quoted(target.contains(".") ? target : target + "/*/*.parquet");
        return new Query(
                name,
                "COPY %s TO %s%s".formatted(table, files().quoted(target), options),
                new Query.Effect(List.of(), digest(table(table), written), files().file(target)));
    }

    /** Returns a query of one row, to which every value of a table adds. */
    private static String digest(Table table, String rows) {
        return COLUMN.matcher(table.columns())
                .results()
                .map(column -> switch (column.group(2)) {
                    case "VARCHAR" -> "sum(length(%1$s)), min(%1$s), max(%1$s)".formatted(column.group(1));
                    case "DATE" -> "sum(%s - DATE '1990-01-01')".formatted(column.group(1));
                    default -> "sum(%s)".formatted(column.group(1));
                })
                .collect(Collectors.joining(", ", "SELECT count(*), ", " FROM " + rows));
    }

    private Table table(String name) {
        return tpch.tables().stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private DataFiles files() {
        return new DataFiles(tpch, data);
    }
}
