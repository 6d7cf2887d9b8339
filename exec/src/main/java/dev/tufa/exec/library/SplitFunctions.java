package dev.tufa.exec.library;

import static dev.tufa.exec.regex.Options.Syntax.POSTGRESQL;
import static dev.tufa.exec.regex.Options.Syntax.RE2;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.VARCHAR;

import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.function.TextSearch;
import dev.tufa.exec.regex.Matcher;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.RowKernel;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;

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
                .appending(packing(SplitFunctions::splitAsPostgreSql));
        functions
                .named("string_split", "str_split", "split")
                .types(TEXTS, VARCHAR, VARCHAR)
                .acceptsNulls()
                .neverFails()
                .appending(packing(SplitFunctions::splitAsDuckDb));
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

    /** Parts go straight into the array, since as strings they would take many times the room. */
    private static Function<Invocation, RowKernel.Body> packing(BiConsumer<Row, Packer> splitter) {
        return call -> {
            Packer parts = new Packer();
            return (row, out) -> {
                if (row.isNull(0)) {
                    out.appendNull();
                } else {
                    parts.clear();
                    splitter.accept(row, parts);
                    parts.finish(out);
                }
            };
        };
    }

    private static void splitAsPostgreSql(Row row, Packer parts) {
        if (row.isNull(1) || isEmpty(row, 0)) {
            addCharacters(row, parts);
        } else {
            addDelimited(row, parts);
        }
    }

    private static void splitAsDuckDb(Row row, Packer parts) {
        if (row.isNull(1) || isEmpty(row, 0)) {
            addPart(row, row.start(0), row.end(0), parts);
        } else if (isEmpty(row, 1)) {
            addCharacters(row, parts);
        } else {
            addDelimited(row, parts);
        }
    }

    private static boolean isEmpty(Row row, int index) {
        return row.start(index) == row.end(index);
    }

    private static void addCharacters(Row row, Packer parts) {
        for (int from = row.start(0); from < row.end(0); ) {
            int to = Utf8.next(row.bytes(0), from, row.end(0));
            addPart(row, from, to, parts);
            from = to;
        }
    }

    private static void addDelimited(Row row, Packer parts) {
        byte[] text = row.bytes(0);
        byte[] delimiter = row.bytes(1);
        int from = row.start(0);
        int end = row.end(0);
        int first = row.start(1);
        int last = row.end(1);
        int at = first == last ? -1 : TextSearch.indexOf(text, from, end, delimiter, first, last);
        for (; at >= 0; at = TextSearch.indexOf(text, from, end, delimiter, first, last)) {
            addPart(row, from, at, parts);
            from = at + last - first;
        }
        addPart(row, from, end, parts);
    }

    /** A third argument is the text that stands for NULL. */
    private static void addPart(Row row, int from, int to, Packer parts) {
        if (row.count() > 2
                && !row.isNull(2)
                && Arrays.equals(row.bytes(0), from, to, row.bytes(2), row.start(2), row.end(2))) {
            parts.addNull();
        } else {
            parts.addText(row.bytes(0), from, to);
        }
    }

    /** An empty match divides nothing at either end of the text, or straight after another match. */
    private static void splitAtMatches(Row row, Matcher matcher, Vector out) {
        Packer parts = new Packer();
        int from = row.start(0);
        for (boolean found = matcher.find(from); found; found = matcher.findNext()) {
            if (matcher.start(0) < row.end(0) && matcher.end(0) > from) {
                parts.addText(row.bytes(0), from, matcher.start(0));
                from = matcher.end(0);
            }
        }
        parts.addText(row.bytes(0), from, row.end(0));
        parts.finish(out);
    }

    private static void groups(Row row, Matcher matcher, Vector out) {
        if (!matcher.find(row.start(0))) {
            out.appendNull();
            return;
        }
        Packer groups = new Packer();
        for (int group = Math.min(1, matcher.groupCount()); group <= matcher.groupCount(); group++) {
            addGroup(row, matcher, group, groups);
        }
        groups.finish(out);
    }

    private static void matches(Row row, Matcher matcher, Vector out) {
        int group = (int) row.word(2, 0);
        Packer matches = new Packer();
        for (boolean found = group >= 0 && matcher.find(row.start(0)); found; found = matcher.findNext()) {
            if (group > matcher.groupCount()) {
                throw row.error(SqlState.INVALID_PARAMETER_VALUE, "the pattern has no group " + group);
            }
            addGroup(row, matcher, group, matches);
        }
        matches.finish(out);
    }

    private static void addGroup(Row row, Matcher matcher, int group, Packer items) {
        if (matcher.start(group) < 0) {
            items.addNull();
        } else {
            items.addText(row.bytes(0), matcher.start(group), matcher.end(group));
        }
    }
}
