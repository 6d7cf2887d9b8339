package dev.tufa.exec.library;

import static dev.tufa.exec.regex.Options.Syntax.POSTGRESQL;
import static dev.tufa.exec.regex.Options.Syntax.RE2;
import static dev.tufa.exec.type.Type.BOOLEAN;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.VARCHAR;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.regex.Matcher;
import dev.tufa.exec.regex.Similar;
import dev.tufa.exec.registry.Declaration;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.RowKernel;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.value.Utf8;
import java.util.function.Function;

/** Functions of regular expressions. Each reads its pattern as the database that it comes from does. */
public final class RegexFunctions implements FunctionSet {
    @Override
    public void declare(Declarations functions) {
        tests(functions.named("~").types(BOOLEAN, VARCHAR, VARCHAR), new Patterns(POSTGRESQL, "", 2), false);
        tests(functions.named("~*").types(BOOLEAN, VARCHAR, VARCHAR), new Patterns(POSTGRESQL, "i", 2), false);
        tests(withFlags(functions.named("regexp_like")), new Patterns(POSTGRESQL, "", 2), false);
        tests(withFlags(functions.named("regexp_matches")), new Patterns(RE2, "", 2), false);
        tests(withFlags(functions.named("regexp_full_match")), new Patterns(RE2, "", 2), true);
        functions
                .named("similar_to_escape")
                .types(VARCHAR, VARCHAR)
                .optional(VARCHAR)
                .values(row -> Similar.toRegex(row.text(0), row.text(1, "\\")));
        functions.named("regexp_escape").types(VARCHAR, VARCHAR).neverFails().texts(RegexFunctions::escape);
        declareSearches(functions);
        declareExtractions(functions);
        declareReplacements(functions);
    }

    private static Declaration withFlags(Declaration test) {
        return test.types(BOOLEAN, VARCHAR, VARCHAR).optional(VARCHAR);
    }

    private static void tests(Declaration test, Patterns patterns, boolean whole) {
        Function<Invocation, RowKernel.Body> bodies = patterns.running(
                (row, matcher, out) -> out.appendWord((whole ? matcher.matchesAll() : matcher.occurs()) ? 1 : 0));
        test.safeWhen(patterns::areValid)
                .readsStatement()
                .kernel(call -> Screen.of(
                        patterns.requiredBytes(call.arguments()), new RowKernel(call, true, bodies.apply(call))));
    }

    private static void declareSearches(Declarations functions) {
        functions
                .named("regexp_count")
                .types(INTEGER, VARCHAR, VARCHAR)
                .optional(INTEGER, VARCHAR)
                .readsStatement()
                .appending(new Patterns(POSTGRESQL, "", 3).running(RegexFunctions::count));
        functions
                .named("regexp_instr")
                .types(INTEGER, VARCHAR, VARCHAR)
                .optional(INTEGER, INTEGER, INTEGER, VARCHAR, INTEGER)
                .readsStatement()
                .appending(new Patterns(POSTGRESQL, "", 5).running(RegexFunctions::position));
    }

    private static void declareExtractions(Declarations functions) {
        functions
                .named("regexp_substr")
                .types(VARCHAR, VARCHAR, VARCHAR)
                .optional(INTEGER, INTEGER, VARCHAR, INTEGER)
                .readsStatement()
                .appending(new Patterns(POSTGRESQL, "", 4).running((row, matcher, out) -> {
                    int group = group(row, 5, matcher);
                    appendGroup(findNth(row, 2, matcher), row, matcher, group, out);
                }));
        functions
                .named("substring")
                .types(VARCHAR, VARCHAR, VARCHAR)
                .readsStatement()
                .appending(new Patterns(POSTGRESQL, "", 2)
                        .running((row, matcher, out) -> appendGroup(
                                matcher.find(row.start(0)), row, matcher, Math.min(1, matcher.groupCount()), out)));
        functions
                .named("regexp_extract")
                .types(VARCHAR, VARCHAR, VARCHAR)
                .optional(INTEGER, VARCHAR)
                .readsStatement()
                .appending(new Patterns(RE2, "", 3).running(RegexFunctions::extract));
    }

    private static void declareReplacements(Declarations functions) {
        functions
                .named("regexp_replace")
                .types(VARCHAR, VARCHAR, VARCHAR, VARCHAR)
                .optional(VARCHAR)
                .readsStatement()
                .appending(call -> new RegexReplacer(call, 3));
        functions
                .named("regexp_replace")
                .types(VARCHAR, VARCHAR, VARCHAR, VARCHAR, INTEGER)
                .optional(INTEGER, VARCHAR)
                .readsStatement()
                .appending(call -> new RegexReplacer(call, 5));
    }

    private static void count(Row row, Matcher matcher, Vector out) {
        int count = 0;
        for (boolean found = findFrom(row, 2, matcher); found; found = matcher.findNext()) {
            count++;
        }
        out.appendWord(count);
    }

    private static void position(Row row, Matcher matcher, Vector out) {
        long side = row.word(4, 0);
        if (side != 0 && side != 1) {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, "give 0 for a match's start or 1 for its end");
        }
        int group = group(row, 6, matcher);
        int at = !findNth(row, 2, matcher) ? -1 : side == 0 ? matcher.start(group) : matcher.end(group);
        out.appendWord(at < 0 ? 0 : Utf8.length(row.bytes(0), row.start(0), at) + 1);
    }

    /** Unlike PostgreSQL's functions, it gives empty text where there is no match. */
    private static void extract(Row row, Matcher matcher, Vector out) {
        long group = row.word(2, 0);
        if (group < 0 || group > 9) {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, "the group must be from 0 to 9");
        }
        boolean found = matcher.find(row.start(0)) && matcher.start((int) group) >= 0;
        out.appendText(row.bytes(0), found ? matcher.start((int) group) : 0, found ? matcher.end((int) group) : 0);
    }

    private static void appendGroup(boolean found, Row row, Matcher matcher, int group, Vector out) {
        if (found && matcher.start(group) >= 0) {
            out.appendText(row.bytes(0), matcher.start(group), matcher.end(group));
        } else {
            out.appendNull();
        }
    }

    /** In a pattern without groups, the whole match serves as the first. */
    private static int group(Row row, int index, Matcher matcher) {
        int group = atLeast(0, row, index, "the group");
        return group == 1 && matcher.groupCount() == 0 ? 0 : group;
    }

    /** Finds the match that two optional arguments ask for: the character to start at, and which match from there. */
    private static boolean findNth(Row row, int startIndex, Matcher matcher) {
        int wanted = atLeast(1, row, startIndex + 1, "the number of the match");
        boolean found = findFrom(row, startIndex, matcher);
        for (int i = 1; found && i < wanted; i++) {
            found = matcher.findNext();
        }
        return found;
    }

    /** Finds the first match from the character that an optional argument gives. */
    static boolean findFrom(Row row, int startIndex, Matcher matcher) {
        int skipped = atLeast(1, row, startIndex, "the start") - 1;
        return (skipped == 0 || skipped <= row.length(0))
                && matcher.find(Utf8.skip(row.bytes(0), row.start(0), row.end(0), skipped));
    }

    /** Returns an optional argument, whose default is its lowest value. */
    static int atLeast(int lowest, Row row, int index, String what) {
        long value = row.word(index, lowest);
        if (value < lowest) {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, what + " must be at least " + lowest);
        }
        return (int) value;
    }

    private static void escape(Row row, TextBuffer out) {
        for (int at = row.start(0); at < row.end(0); at++) {
            byte unit = row.bytes(0)[at];
            if (unit >= 0 && unit != '_' && !Character.isLetterOrDigit(unit)) {
                out.appendByte('\\');
            }
            out.appendByte(unit);
        }
    }
}
