package dev.tufa.planner.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.OptionValue;
import dev.tufa.exec.error.SqlState;
import dev.tufa.planner.error.Errors;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Files as a statement names them. Calcite sees the call as the name of a table, which spells all of it out.
 *
 * @param format the name of a format, or empty if the extension tells it
 * @param parameter the parameter that holds the path, if there are no {@code paths}
 */
public record FileCall(String format, List<String> paths, int parameter, Map<String, OptionValue> options) {
    public static final int NO_PARAMETER = -1;

    private static final Map<String, String> FUNCTIONS = Map.of(
            "read_csv", "csv",
            "read_csv_auto", "csv",
            "read_parquet", "parquet",
            "parquet_scan", "parquet",
            "read_json", "json",
            "read_json_auto", "json",
            "read_ndjson", "ndjson",
            "read_ndjson_auto", "ndjson",
            "read_arrow", "arrow");

    static FileCall of(String path) {
        return new FileCall("", List.of(path), NO_PARAMETER, Map.of());
    }

    static FileCall ofCopy(List<String> paths, int parameter, Map<String, OptionValue> options) {
        String format = new FileOptions(options).text("format", "");
        options.remove("format");
        return new FileCall(format, paths, parameter, options);
    }

    /** Returns the names of the functions that read files. */
    public static Set<String> functions() {
        return FUNCTIONS.keySet();
    }

    static boolean isFunction(String name) {
        return FUNCTIONS.containsKey(name.toLowerCase(Locale.ROOT));
    }

    static String formatOf(String function) {
        return requireNonNull(FUNCTIONS.get(function.toLowerCase(Locale.ROOT)));
    }

    static void addOption(Map<String, OptionValue> options, String name, OptionValue value, SqlParserPos place) {
        if (options.put(name.toLowerCase(Locale.ROOT), value) != null) {
            throw Errors.at(place, SqlState.SYNTAX_ERROR, "the option " + name + " is given twice");
        }
    }

    static void checkKeys(List<String> keys, SqlParserPos place) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String key : keys) {
            if (!seen.add(key)) {
                throw Errors.at(place, SqlState.SYNTAX_ERROR, "the key '" + key + "' is given twice");
            }
        }
    }

    /** Returns a query for some columns of a table, or for all if none is named. */
    static SqlNode rowsOf(SqlIdentifier table, List<SqlIdentifier> columns) {
        return TableForms.select(
                columns.isEmpty() ? List.of(SqlIdentifier.star(table.getParserPosition())) : List.copyOf(columns),
                table,
                null);
    }

    /** Returns the name that the table has if it is given none. */
    String alias() {
        return paths.size() == 1 ? Nodes.fileAlias(paths.get(0)) : "read_" + format;
    }

    /** Returns the table name that stands for this call. */
    String toName() {
        StringBuilder name = new StringBuilder();
        append(name, List.of(format, String.valueOf(parameter)));
        append(name, paths);
        append(name, options.keySet());
        for (OptionValue value : options.values()) {
            append(name, value.keys());
            append(name, value.items());
        }
        return Names.ofFile(name.toString());
    }

    /** Returns the call that a table name stands for, or null if it names a table or view. */
    public static @Nullable FileCall fromName(String name) {
        String text = Names.fileOf(name);
        if (text == null) {
            return null;
        }
        Iterator<String> lists = Splitter.on(';').split(text).iterator();
        List<String> head = items(lists.next());
        List<String> paths = items(lists.next());
        Map<String, OptionValue> options = new LinkedHashMap<>();
        for (String option : items(lists.next())) {
            options.put(option, new OptionValue(items(lists.next()), items(lists.next())));
        }
        return new FileCall(head.get(0), paths, Integer.parseInt(head.get(1)), options);
    }

    /** Items are in hexadecimal, so that no text is special and names that differ in letter case stay apart. */
    private static void append(StringBuilder name, Collection<String> items) {
        for (String item : items) {
            name.append(HexFormat.of().formatHex(item.getBytes(StandardCharsets.UTF_8)))
                    .append(',');
        }
        name.append(';');
    }

    private static List<String> items(String list) {
        List<String> items = Splitter.on(',').splitToList(list);
        return items.subList(0, items.size() - 1).stream()
                .map(item -> new String(HexFormat.of().parseHex(item), StandardCharsets.UTF_8))
                .toList();
    }
}
