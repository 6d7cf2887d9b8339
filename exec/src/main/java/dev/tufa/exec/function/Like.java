package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueFormatter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LIKE and ILIKE. Rows in a run that share a pattern, as all do if it is a constant, are matched together. */
final class Like implements Kernel {
    private static final String DEFAULT_ESCAPE = "\\";

    private final boolean ignoreCase;
    private final Vector lowered = new Vector(Type.VARCHAR);
    private List<String> lastSource = List.of();
    private @Nullable LikePattern last;

    Like(boolean ignoreCase) {
        this.ignoreCase = ignoreCase;
    }

    /** Whether a call's pattern is sure to compile. */
    static boolean isValid(List<Expr> operands) {
        Object escape = operands.size() > 2 ? Failures.literal(operands.get(2)) : DEFAULT_ESCAPE;
        if (Failures.literal(operands.get(1)) instanceof String pattern && escape instanceof String escapeText) {
            return escapeText.isEmpty()
                    || (escapeText.codePointCount(0, escapeText.length()) == 1 && !pattern.endsWith(escapeText));
        }
        return false;
    }

    @Override
    public void apply(Vector[] in, int count, Vector out) {
        long[] results = Logic.resetBooleans(out, count);
        Kernels.addNulls(in, out);
        if (ignoreCase) {
            CaseChange.LOWER.apply(in, count, lowered);
        }
        int from = 0;
        while (from < count) {
            if (out.isNull(from)) {
                results[from++] = 0;
            } else {
                int to = endOfRun(in[in.length - 1], from, in.length > 2 ? endOfRun(in[1], from, count) : count);
                pattern(in, from).match(ignoreCase ? lowered : in[0], from, to, results);
                from = to;
            }
        }
    }

    private static int endOfRun(Vector text, int from, int limit) {
        int[] starts = text.starts();
        int[] ends = text.ends();
        int changedStart = Arrays.mismatch(starts, from, limit - 1, starts, from + 1, limit);
        int to = changedStart < 0 ? limit : from + changedStart + 1;
        int changedEnd = Arrays.mismatch(ends, from, to - 1, ends, from + 1, to);
        return changedEnd < 0 ? to : from + changedEnd + 1;
    }

    private LikePattern pattern(Vector[] in, int row) {
        String pattern = ValueFormatter.toText(Type.VARCHAR, in[1], row);
        String escape = in.length > 2 ? ValueFormatter.toText(Type.VARCHAR, in[2], row) : DEFAULT_ESCAPE;
        List<String> source = List.of(pattern, escape);
        if (last == null || !source.equals(lastSource)) {
            last = new LikePattern(pattern, escapeOf(escape), ignoreCase);
            lastSource = source;
        }
        return last;
    }

    private static int escapeOf(String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw new TufaException(
                    SqlState.INVALID_ESCAPE_SEQUENCE,
                    "invalid escape string \"" + escape + "\"; it must be empty or one character");
        }
        return escape.isEmpty() ? LikePattern.NO_ESCAPE : escape.codePointAt(0);
    }
}
