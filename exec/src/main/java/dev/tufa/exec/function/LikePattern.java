package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/**
 * A compiled LIKE pattern: the parts between its {@code %} signs. The first and last parts are anchored, and each of
 * the others takes its leftmost match, which is never wrong, so there is no backtracking from one part to another.
 */
final class LikePattern {
    static final int NO_ESCAPE = -1;

    private static final int NO_MATCH = -1;
    /** Stands for a {@code _} among the literal runs of a part. */
    private static final Needle ANY_ONE = new Needle(new byte[] {'_'});

    private final Needle[][] parts;
    private @Nullable Sieve sieve;

    /** Compiles a pattern; with {@code lowerCase}, one for text that has been made lower case. */
    LikePattern(String pattern, int escape, boolean lowerCase) {
        List<Needle[]> found = new ArrayList<>();
        List<Needle> part = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        PrimitiveIterator.OfInt symbols = pattern.codePoints().iterator();
        while (symbols.hasNext()) {
            int symbol = symbols.nextInt();
            if (symbol == escape || (symbol != '_' && symbol != '%')) {
                int literal = symbol == escape ? escaped(symbols, pattern) : symbol;
                run.appendCodePoint(lowerCase ? Character.toLowerCase(literal) : literal);
            } else if (symbol == '_') {
                endRun(run, part);
                part.add(ANY_ONE);
            } else {
                endRun(run, part);
                if (found.isEmpty() || !part.isEmpty()) {
                    found.add(part.toArray(new Needle[0]));
                }
                part.clear();
            }
        }
        endRun(run, part);
        found.add(part.toArray(new Needle[0]));
        this.parts = found.toArray(new Needle[0][]);
    }

    private static int escaped(PrimitiveIterator.OfInt symbols, String pattern) {
        if (!symbols.hasNext()) {
            throw new TufaException(
                    SqlState.INVALID_ESCAPE_SEQUENCE,
                    "LIKE pattern must not end with escape character: \"" + pattern + "\"; double it to match it");
        }
        return symbols.nextInt();
    }

    private static void endRun(StringBuilder run, List<Needle> part) {
        if (!run.isEmpty()) {
            part.add(new Needle(run.toString().getBytes(StandardCharsets.UTF_8)));
            run.setLength(0);
        }
    }

    /** Writes 1 for each row from {@code from} up to {@code to} that matches, and 0 for the others. */
    void match(Vector text, int from, int to, long[] out) {
        byte[] bytes = text.bytes();
        int[] starts = text.starts();
        int[] ends = text.ends();
        boolean floatingLiteralFirst = parts.length > 2 && parts[0].length == 0 && parts[1][0] != ANY_ONE;
        if (floatingLiteralFirst && sweep(text, from, to, out)) {
            return;
        }
        for (int i = from; i < to; i++) {
            int at = matchAt(parts[0], 0, bytes, starts[i], ends[i]);
            out[i] = (parts.length == 1 ? at == ends[i] : at != NO_MATCH && matchesRest(1, bytes, at, ends[i])) ? 1 : 0;
        }
    }

    /** Searches all the rows' bytes at once for the first literal, if that pays, and looks only where it is found. */
    private boolean sweep(Vector text, int from, int to, long[] out) {
        if (sieve == null && to - from >= Sieve.FEWEST_ROWS) {
            sieve = new Sieve(parts[1][0]);
        }
        if (sieve == null || !sieve.open(text, from, to)) {
            return false;
        }
        Arrays.fill(out, from, to, 0);
        byte[] bytes = text.bytes();
        int[] ends = text.ends();
        for (int row = sieve.nextRow(); row < to; row = sieve.nextRow()) {
            int after = matchAt(parts[1], 0, bytes, sieve.hit(), ends[row]);
            boolean matches = after == NO_MATCH
                    ? matchesRest(1, bytes, sieve.hit(), ends[row])
                    : matchesRest(2, bytes, after, ends[row]);
            out[row] = matches ? 1 : 0;
        }
        return true;
    }

    /** Whether the parts from {@code next} on, each after a {@code %}, match a span. */
    private boolean matchesRest(int next, byte[] bytes, int start, int end) {
        int at = start;
        for (int part = next; part < parts.length - 1 && at != NO_MATCH; part++) {
            at = search(parts[part], bytes, at, end);
        }
        return at != NO_MATCH && endsWith(parts[parts.length - 1], bytes, at, end);
    }

    /** Returns where the leftmost match of a part that is not empty ends. */
    private static int search(Needle[] part, byte[] bytes, int start, int end) {
        for (int at = start; at < end; at = Utf8.next(bytes, at, end)) {
            int matchEnd;
            if (part[0] == ANY_ONE) {
                matchEnd = matchAt(part, 0, bytes, at, end);
            } else {
                at = part[0].find(bytes, at, end);
                if (at == Needle.NOWHERE) {
                    break;
                }
                matchEnd = matchAt(part, 1, bytes, at + part[0].length(), end);
            }
            if (matchEnd != NO_MATCH) {
                return matchEnd;
            }
        }
        return NO_MATCH;
    }

    /** Returns where the items of a part from {@code first} on end, if they match right at {@code start}. */
    private static int matchAt(Needle[] part, int first, byte[] bytes, int start, int end) {
        int at = start;
        for (int i = first; i < part.length; i++) {
            Needle item = part[i];
            if (item.length() > end - at || (item != ANY_ONE && !item.isAt(bytes, at))) {
                return NO_MATCH;
            }
            at = item == ANY_ONE ? Utf8.next(bytes, at, end) : at + item.length();
        }
        return at;
    }

    private static boolean endsWith(Needle[] part, byte[] bytes, int start, int end) {
        int at = end;
        for (int i = part.length - 1; i >= 0; i--) {
            Needle item = part[i];
            if (item.length() > at - start || (item != ANY_ONE && !item.isAt(bytes, at - item.length()))) {
                return false;
            }
            at = item == ANY_ONE ? Utf8.last(bytes, start, at) : at - item.length();
        }
        return true;
    }
}
