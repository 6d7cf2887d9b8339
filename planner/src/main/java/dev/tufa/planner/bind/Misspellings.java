package dev.tufa.planner.bind;

import com.google.common.collect.Lists;
import dev.tufa.exec.error.TufaException;
import dev.tufa.planner.error.Spelling;
import dev.tufa.planner.parse.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Adds to the validator's error about an unknown name the closest one that the query has. */
final class Misspellings {
    /** Finds what kind of name is unknown, the name, and the table in which a column was sought. */
    static final Pattern UNKNOWN =
            Pattern.compile("(column|FROM has no table|table) \"(.*?)\"(?: does not exist(?: in \"(.*)\")?)?$");

    /** The columns of each item of FROM that has been found valid. */
    private final List<Map.Entry<String, RelDataType>> tables = new ArrayList<>();

    void saw(String alias, RelDataType columns) {
        tables.add(Map.entry(alias, columns));
    }

    /** Takes the names that FROM could have used. */
    TufaException explain(TufaException error, Collection<String> tableNames) {
        Matcher unknown = UNKNOWN.matcher(String.valueOf(error.getMessage()));
        if (!unknown.find()) {
            return error;
        }
        Collection<String> names = switch (unknown.group(1)) {
            case "column" -> columns(unknown.group(3));
            case "table" -> tableNames;
            default -> Lists.transform(tables, Map.Entry::getKey);
        };
        return new TufaException(error.state(), error.getMessage() + Spelling.suggest(unknown.group(2), names));
    }

    private List<String> columns(@Nullable String alias) {
        return tables.stream()
                .filter(table -> alias == null || table.getKey().equalsIgnoreCase(alias))
                .flatMap(table -> table.getValue().getFieldNames().stream())
                .map(Names::label)
                .toList();
    }
}
