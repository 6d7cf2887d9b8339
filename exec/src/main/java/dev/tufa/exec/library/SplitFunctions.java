package dev.tufa.exec.library;

import static dev.tufa.exec.regex.Options.Syntax.POSTGRESQL;
import static dev.tufa.exec.regex.Options.Syntax.RE2;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.VARCHAR;

import com.google.common.base.Splitter;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.regex.Matcher;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that make an array of the parts of a text. */
public final class SplitFunctions implements FunctionSet {
    private static final Type TEXTS = Type.list(VARCHAR);

    @Override
    public void declare(Declarations functions) {
        functions
                .named("string_to_array")
                .types(TEXTS, VARCHAR, VARCHAR)
                .optional(VARCHAR)
                .acceptsNulls()
                .neverFails()
                .values(row -> row.isNull(0) ? null : splitAsPostgreSql(row));
        functions
                .named("string_split", "str_split", "split")
                .types(TEXTS, VARCHAR, VARCHAR)
                .acceptsNulls()
                .neverFails()
                .values(row -> row.isNull(0) ? null : splitAsDuckDb(row));
        functions
                .named("regexp_split_to_array")
                .types(TEXTS, VARCHAR, VARCHAR)
                .optional(VARCHAR)
                .readsStatement()
                .appending(new Patterns(POSTGRESQL, "", 2).running(SplitFunctions::splitAtMatches));
        functions
                .named("regexp_match")
                .types(TEXTS, VARCHAR, VARCHAR)
                .optional(VARCHAR)
                .readsStatement()
                .appending(new Patterns(POSTGRESQL, "", 2).running(SplitFunctions::groups));
        functions
                .named("regexp_extract_all")
                .types(TEXTS, VARCHAR, VARCHAR)
                .optional(INTEGER, VARCHAR)
                .readsStatement()
                .appending(new Patterns(RE2, "", 3).running(SplitFunctions::matches));
    }

    private static List<@Nullable String> splitAsPostgreSql(Row row) {
        String text = row.text(0);
        String forNull = row.count() > 2 && !row.isNull(2) ? row.text(2) : null;
        List<@Nullable String> parts = new ArrayList<>();
        for (String part : row.isNull(1) || text.isEmpty() ? characters(text) : split(text, row.text(1))) {
            parts.add(part.equals(forNull) ? null : part);
        }
        return parts;
    }

    private static List<String> splitAsDuckDb(Row row) {
        String text = row.text(0);
        if (row.isNull(1) || text.isEmpty()) {
            return List.of(text);
        }
        return row.text(1).isEmpty() ? characters(text) : split(text, row.text(1));
    }

    private static List<String> split(String text, String delimiter) {
        return delimiter.isEmpty() ? List.of(text) : Splitter.on(delimiter).splitToList(text);
    }

    private static List<String> characters(String text) {
        return text.codePoints().mapToObj(Character::toString).toList();
    }

    /** An empty match divides nothing at either end of the text, or straight after another match. */
    private static void splitAtMatches(Row row, Matcher matcher, Vector out) {
        List<String> parts = new ArrayList<>();
        int from = row.start(0);
        for (boolean found = matcher.find(from); found; found = matcher.findNext()) {
            if (matcher.start(0) < row.end(0) && matcher.end(0) > from) {
                parts.add(Utf8.decode(row.bytes(0), from, matcher.start(0)));
                from = matcher.end(0);
            }
        }
        parts.add(Utf8.decode(row.bytes(0), from, row.end(0)));
        out.appendPhysical(parts);
    }

    private static void groups(Row row, Matcher matcher, Vector out) {
        if (!matcher.find(row.start(0))) {
            out.appendNull();
            return;
        }
        List<@Nullable String> groups = new ArrayList<>();
        for (int group = Math.min(1, matcher.groupCount()); group <= matcher.groupCount(); group++) {
            groups.add(text(row, matcher, group));
        }
        out.appendPhysical(groups);
    }

    private static void matches(Row row, Matcher matcher, Vector out) {
        int group = (int) row.word(2, 0);
        List<@Nullable String> matches = new ArrayList<>();
        for (boolean found = group >= 0 && matcher.find(row.start(0)); found; found = matcher.findNext()) {
            if (group > matcher.groupCount()) {
                throw row.error(SqlState.INVALID_PARAMETER_VALUE, "the pattern has no group " + group);
            }
            matches.add(text(row, matcher, group));
        }
        out.appendPhysical(matches);
    }

    private static @Nullable String text(Row row, Matcher matcher, int group) {
        return matcher.start(group) < 0 ? null : Utf8.decode(row.bytes(0), matcher.start(group), matcher.end(group));
    }
}
