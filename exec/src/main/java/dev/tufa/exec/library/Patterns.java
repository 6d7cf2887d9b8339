package dev.tufa.exec.library;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.regex.Matcher;
import dev.tufa.exec.regex.Options;
import dev.tufa.exec.registry.Arguments;
import dev.tufa.exec.registry.Invocation;
import dev.tufa.exec.registry.Memo;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.RowKernel;
import java.util.List;
import java.util.function.Function;

/**
 * How a function reads its regular expression. The text is its first argument, and the pattern its second.
 *
 * @param impliedFlags those that the function has by its name
 * @param flagsIndex which argument, if the call has it, holds more
 */
record Patterns(Options.Syntax syntax, String impliedFlags, int flagsIndex) {
    /** A function's code, given a matcher that is set to the row's text. */
    @FunctionalInterface
    interface Body {
        void append(Row row, Matcher matcher, Vector out);
    }

    Function<Invocation, RowKernel.Body> running(Body body) {
        return call -> {
            Function<Row, Matcher> matchers = matchers(call, "");
            return (row, out) -> body.append(row, matchers.apply(row), out);
        };
    }

    /** Returns one worker's source of a matcher for each row. The caller itself deals with {@code ownFlag}. */
    Function<Row, Matcher> matchers(Invocation call, String ownFlag) {
        Runnable check = call.statement().cancellationCheck();
        Memo<Memo<Matcher>> byFlags = new Memo<>(flags -> {
            Options options = Options.of(syntax, impliedFlags + flags.replace(ownFlag, ""));
            return new Memo<>(pattern -> Matcher.of(pattern, options, check));
        });
        return row -> {
            Matcher matcher = byFlags.ofOptional(row, flagsIndex).of(row, 1);
            matcher.reset(row.bytes(0), row.start(0), row.end(0));
            return matcher;
        };
    }

    /** Returns bytes that are in every match, or none if the pattern is not a valid literal. */
    byte[] requiredBytes(List<Expr> arguments) {
        if (!areValid(arguments)) {
            return new byte[0];
        }
        Options options = Options.of(syntax, impliedFlags + Arguments.literalText(arguments, flagsIndex));
        return Matcher.of(requireNonNull(Arguments.literalText(arguments, 1)), options, () -> {})
                .requiredBytes();
    }

    /** Whether the pattern and flags are literals that compile. */
    boolean areValid(List<Expr> arguments) {
        String pattern = Arguments.literalText(arguments, 1);
        String flags = Arguments.literalText(arguments, flagsIndex);
        return pattern != null
                && flags != null
                && Arguments.succeeds(() -> Matcher.of(pattern, Options.of(syntax, impliedFlags + flags), () -> {}));
    }
}
