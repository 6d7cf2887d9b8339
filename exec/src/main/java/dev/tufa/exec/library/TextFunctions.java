package dev.tufa.exec.library;

import static dev.tufa.exec.type.Type.BOOLEAN;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.VARCHAR;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.function.TextSearch;
import dev.tufa.exec.registry.Arguments;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.RowKernel;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.value.Utf8;

/** Functions that measure, cut and build text. They work on its bytes. */
public final class TextFunctions implements FunctionSet {
    private static final byte[] SPACE = {' '};

    @Override
    public void declare(Declarations functions) {
        declareMeasures(functions);
        functions
                .named("split_part")
                .types(VARCHAR, VARCHAR, VARCHAR, INTEGER)
                .safeWhen(arguments -> Arguments.isPositive(arguments.get(2)))
                .kernel(call -> TextKernels::splitPart);
        functions
                .named("lpad")
                .types(VARCHAR, VARCHAR, INTEGER)
                .optional(VARCHAR)
                .texts((row, out) -> pad(row, true, out));
        functions
                .named("rpad")
                .types(VARCHAR, VARCHAR, INTEGER)
                .optional(VARCHAR)
                .texts((row, out) -> pad(row, false, out));
        functions.named("repeat").types(VARCHAR, VARCHAR, INTEGER).texts(TextFunctions::repeat);
        functions.named("reverse").types(VARCHAR, VARCHAR).neverFails().texts(TextFunctions::reverse);
        functions.named("initcap").types(VARCHAR, VARCHAR).neverFails().texts(TextFunctions::capitalise);
        functions
                .named("translate")
                .types(VARCHAR, VARCHAR, VARCHAR, VARCHAR)
                .neverFails()
                .texts(TextFunctions::translate);
        functions
                .named("overlay")
                .types(VARCHAR, VARCHAR, VARCHAR, INTEGER)
                .optional(INTEGER)
                .texts(TextFunctions::overlay);
        functions.named("chr").types(VARCHAR, INTEGER).texts(TextFunctions::character);
        functions
                .named("concat_ws")
                .generic("VARCHAR, ANY, ...", Arguments.allAsText(2, VARCHAR))
                .acceptsNulls()
                .neverFails()
                .appending(call -> joiner(new TextBuffer()));
    }

    private static void declareMeasures(Declarations functions) {
        functions
                .named("contains")
                .types(BOOLEAN, VARCHAR, VARCHAR)
                .neverFails()
                .kernel(TextKernels::contains);
        functions
                .named("ends_with", "suffix")
                .types(BOOLEAN, VARCHAR, VARCHAR)
                .neverFails()
                .kernel(call -> TextKernels::endsWith);
        functions
                .named("octet_length", "strlen")
                .types(INTEGER, VARCHAR)
                .neverFails()
                .kernel(call -> TextKernels::byteCount);
        functions.named("bit_length").types(INTEGER, VARCHAR).words(row -> 8L * (row.end(0) - row.start(0)));
        functions.named("ascii").types(INTEGER, VARCHAR).neverFails().words(row -> firstCodePoint(row, 0));
        functions.named("unicode", "ord").types(INTEGER, VARCHAR).neverFails().words(row -> firstCodePoint(row, -1));
    }

    private static int firstCodePoint(Row row, int ifEmpty) {
        return row.start(0) == row.end(0) ? ifEmpty : Utf8.codePoint(row.bytes(0), row.start(0));
    }

    private static void pad(Row row, boolean left, TextBuffer out) {
        long width = Math.max(0, row.word(1));
        long missing = Math.max(0, width - row.length(0));
        if (!left) {
            appendFirst(width, row, out);
        }
        if (row.count() > 2) {
            fill(missing, row.bytes(2), row.start(2), row.end(2), out);
        } else {
            fill(missing, SPACE, 0, 1, out);
        }
        if (left) {
            appendFirst(width, row, out);
        }
    }

    private static void appendFirst(long codePoints, Row row, TextBuffer out) {
        out.append(row.bytes(0), row.start(0), Utf8.skip(row.bytes(0), row.start(0), row.end(0), codePoints));
    }

    private static void fill(long codePoints, byte[] filler, int start, int end, TextBuffer out) {
        int length = Utf8.length(filler, start, end);
        if (length > 0) {
            repeat(codePoints / length, filler, start, end, out);
            out.append(filler, start, Utf8.skip(filler, start, end, codePoints % length));
        }
    }

    private static void repeat(Row row, TextBuffer out) {
        repeat(Math.max(0, row.word(1)), row.bytes(0), row.start(0), row.end(0), out);
    }

    private static void repeat(long times, byte[] text, int start, int end, TextBuffer out) {
        out.reserve(times * (end - start));
        for (long i = 0; i < times && start < end; i++) {
            out.append(text, start, end);
        }
    }

    private static void reverse(Row row, TextBuffer out) {
        byte[] text = row.bytes(0);
        int start = row.start(0);
        int end = row.end(0);
        while (end > start) {
            int last = Utf8.last(text, start, end);
            out.append(text, last, end);
            end = last;
        }
    }

    private static void capitalise(Row row, TextBuffer out) {
        byte[] text = row.bytes(0);
        int end = row.end(0);
        boolean inWord = false;
        for (int at = row.start(0); at < end; at = Utf8.next(text, at, end)) {
            int c = Utf8.codePoint(text, at);
            out.appendCodePoint(inWord ? Character.toLowerCase(c) : Character.toUpperCase(c));
            inWord = Character.isAlphabetic(c) || Character.isDigit(c);
        }
    }

    private static void translate(Row row, TextBuffer out) {
        byte[] text = row.bytes(0);
        int end = row.end(0);
        int at = row.start(0);
        while (at < end) {
            int next = Utf8.next(text, at, end);
            int listed = TextSearch.indexOf(row.bytes(1), row.start(1), row.end(1), text, at, next);
            if (listed < 0) {
                out.append(text, at, next);
            } else {
                int index = Utf8.length(row.bytes(1), row.start(1), listed);
                int from = Utf8.skip(row.bytes(2), row.start(2), row.end(2), index);
                out.append(row.bytes(2), from, Utf8.skip(row.bytes(2), from, row.end(2), 1));
            }
            at = next;
        }
    }

    private static void overlay(Row row, TextBuffer out) {
        long kept = row.word(2) - 1;
        if (kept < 0) {
            throw row.error(SqlState.SUBSTRING_ERROR, "the position must be at least 1");
        }
        long resumed = Math.max(0, kept + row.word(3, row.length(1)));
        appendFirst(kept, row, out);
        out.append(row, 1);
        out.append(row.bytes(0), Utf8.skip(row.bytes(0), row.start(0), row.end(0), resumed), row.end(0));
    }

    private static void character(Row row, TextBuffer out) {
        int code = (int) row.word(0);
        if (code <= 0 || code > Character.MAX_CODE_POINT || Character.getType(code) == Character.SURROGATE) {
            throw row.error(
                    code < 0 ? SqlState.INVALID_PARAMETER_VALUE : SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "no character has this code");
        }
        out.appendCodePoint(code);
    }

    private static RowKernel.Body joiner(TextBuffer joined) {
        return (row, out) -> {
            if (row.isNull(0)) {
                out.appendNull();
                return;
            }
            joined.clear();
            boolean first = true;
            for (int i = 1; i < row.count(); i++) {
                if (!row.isNull(i)) {
                    joined.append(row.bytes(0), row.start(0), first ? row.start(0) : row.end(0));
                    joined.append(row, i);
                    first = false;
                }
            }
            joined.moveTo(out);
        };
    }
}
