package dev.tufa.exec.library;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.regex.Matcher;
import dev.tufa.exec.regex.Options;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.registry.Memo;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.RowKernel;
import dev.tufa.exec.registry.TextBuffer;
import java.util.function.Function;

/** One worker's {@code regexp_replace}. */
final class RegexReplacer implements RowKernel.Body {
    private static final int START = 3;
    private static final int NUMBER = 4;

    private final int flagsIndex;
    private final Function<Row, Matcher> matchers;
    private final Memo<Boolean> isGlobal = new Memo<>(flags -> flags.contains("g"));
    private final TextBuffer result = new TextBuffer();

    /** Makes one for the form with a start and a match's number if the flags come after those. */
    RegexReplacer(Invocation call, int flagsIndex) {
        this.flagsIndex = flagsIndex;
        this.matchers = new Patterns(Options.Syntax.POSTGRESQL, "", flagsIndex).matchers(call, "g");
    }

    @Override
    public void append(Row row, Vector out) {
        result.clear();
        Matcher matcher = matchers.apply(row);
        boolean numbered = flagsIndex > NUMBER && row.count() > NUMBER;
        int wanted = numbered
                ? RegexFunctions.atLeast(0, row, NUMBER, "the number of the match")
                : isGlobal.ofOptional(row, flagsIndex) ? 0 : 1;
        int copied = row.start(0);
        boolean found = flagsIndex > START ? RegexFunctions.findFrom(row, START, matcher) : matcher.find(copied);
        for (int number = 1; found; found = number++ != wanted && matcher.findNext()) {
            if (wanted == 0 || number == wanted) {
                result.append(row.bytes(0), copied, matcher.start(0));
                expand(row, matcher);
                copied = matcher.end(0);
            }
        }
        result.append(row.bytes(0), copied, row.end(0));
        result.moveTo(out);
    }

    /** Appends the replacement, in which {@code \1} to {@code \9} are groups and {@code \&} is the match. */
    private void expand(Row row, Matcher matcher) {
        byte[] replacement = row.bytes(2);
        int end = row.end(2);
        int at = row.start(2);
        while (at < end) {
            int escaped = replacement[at] == '\\' && at + 1 < end ? replacement[at + 1] : 0;
            if (escaped == '&' || (escaped >= '1' && escaped <= '9')) {
                int group = escaped == '&' ? 0 : escaped - '0';
                result.append(row.bytes(0), Math.max(0, matcher.start(group)), Math.max(0, matcher.end(group)));
                at += 2;
            } else {
                result.appendByte(replacement[at]);
                at += escaped == '\\' ? 2 : 1;
            }
        }
    }
}
