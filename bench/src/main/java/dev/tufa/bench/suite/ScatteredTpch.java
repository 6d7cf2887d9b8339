package dev.tufa.bench.suite;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * TPC-H with its rows shuffled and its keys scattered over 64 bits. Beside {@link Tpch} it shows how much of a lead
 * rests on dense, sorted keys. The 30 keys of nations and regions stay as they are.
 */
public record ScatteredTpch(Tpch plain) implements Suite {
    private static final Pattern KEY = Pattern.compile("(\\w+_(?:order|part|supp|cust)key) \\w+");

    @Override
    public String name() {
        return "scattered-" + plain.name();
    }

    @Override
    public List<Table> tables() {
        return plain.tables().stream().map(ScatteredTpch::scattered).toList();
    }

    @Override
    public List<Query> queries(int variant) {
        return plain.queries(variant);
    }

    private static Table scattered(Table table) {
        List<String> columns = Splitter.on(", ").splitToList(table.columns());
        int[] keys = IntStream.range(0, columns.size())
                .filter(column -> KEY.matcher(columns.get(column)).lookingAt())
                .toArray();
        return new Table(table.name(), KEY.matcher(table.columns()).replaceAll("$1 BIGINT"), table.key(), () -> {
            List<String> lines = new ArrayList<>();
            table.lines().get().forEach(line -> lines.add(withScatteredKeys(line, keys)));
            Collections.shuffle(lines, new Random(1));
            return lines.stream();
        });
    }

    private static String withScatteredKeys(String line, int[] keys) {
        String[] fields = line.split("\\|", -1);
        for (int key : keys) {
            fields[key] = Long.toString(RandomRows.scatter(Long.parseLong(fields[key])));
        }
        return String.join("|", fields);
    }
}
