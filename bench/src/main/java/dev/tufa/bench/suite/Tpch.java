package dev.tufa.bench.suite;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.IntStream;

/** The TPC-H tables and its 22 queries. Schema, rows and query texts all come from the io.trino.tpch library. */
public record Tpch(BigDecimal scale) implements Suite {
    private static final int QUERIES = 22;

    @Override
    public String name() {
        return "tpch-sf" + scale.stripTrailingZeros().toPlainString();
    }

    @Override
    public List<Table> tables() {
        return TpchTable.getTables().stream().map(this::table).toList();
    }

    @Override
    public List<Query> queries(int variant) {
        return IntStream.rangeClosed(1, QUERIES)
                .mapToObj(number -> new Query("q" + number, withParameters(number, variant, text(number))))
                .toList();
    }

    private Table table(TpchTable<?> table) {
        String columns = table.getColumns().stream()
                .map(column -> column.getColumnName() + " " + type(column) + " NOT NULL")
                .collect(joining(", "));
        String key = switch (table.getTableName()) {
            case "lineitem" -> "l_orderkey, l_linenumber";
            case "partsupp" -> "ps_partkey, ps_suppkey";
            default -> table.getColumns().get(0).getColumnName();
        };
        return new Table(
                table.getTableName(),
                columns,
                key,
                () -> Streams.stream(table.createGenerator(scale.doubleValue(), 1, 1))
                        .map(Tpch::withoutLastDelimiter));
    }

    private static String withoutLastDelimiter(TpchEntity row) {
        String line = row.toLine();
        return line.substring(0, line.length() - 1);
    }

    private static String type(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> column.getColumnName().endsWith("orderkey") ? "BIGINT" : "INTEGER";
            case INTEGER -> "INTEGER";
            case DOUBLE -> "DECIMAL(15,2)";
            case DATE -> "DATE";
            case VARCHAR -> "VARCHAR(" + column.getType().getPrecision().orElseThrow() + ")";
        };
    }

    /** The library's text, which is in Trino's dialect, as one statement of standard SQL. */
    private String text(int number) {
        String sql =
                ResourceText.read("io/trino/tpch/queries/q" + number + ".sql").replaceAll("(?m)^--.*", "");
        String standard = switch (number) {
            case 6 -> sql.replaceAll("decimal '([0-9.]+)'", "$1");
            // The specification divides this fraction by the scale factor.
            case 11 ->
                sql.replace(
                        "0.0001",
                        new BigDecimal("0.0001")
                                .divide(scale, MathContext.DECIMAL32)
                                .toPlainString());
            case 15 -> sql.replaceFirst("(?s)CREATE OR REPLACE VIEW revenue AS(.*?);", "WITH revenue AS ($1)");
            case 20 -> sql.replaceAll("date\\(('[0-9-]+')\\)", "DATE $1");
            default -> sql;
        };
        return standard.replace(";", "").strip();
    }

    private static String withParameters(int number, int variant, String text) {
        String sql = text;
        for (String line : ResourceText.read("dev/tufa/bench/suite/tpch-parameters.txt")
                .lines()
                .toList()) {
            if (line.startsWith("q" + number + " ")) {
                List<String> values = Splitter.on('|').trimResults().splitToList(line.substring(line.indexOf(' ')));
                if (!sql.contains(values.get(0))) {
                    throw new IllegalStateException("no such parameter in the query: " + line);
                }
                sql = sql.replace(values.get(0), values.get(variant % values.size()));
            }
        }
        return sql;
    }
}
