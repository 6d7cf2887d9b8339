package dev.tufa.exec.regex;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.function.Needle;
import dev.tufa.exec.regex.Node.Edge;
import dev.tufa.exec.regex.Node.Preference;
import dev.tufa.exec.value.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One worker's search for a pattern. It backtracks on a stack of its own and passes no fork twice at one position, so a
 * search takes time in proportion to the text, unless the pattern has back references or look-arounds.
 */
public final class Matcher {
    private static final int ANYWHERE = -1;
    private static final int RUN_BYTES = 64;
    private static final int STEPS_BETWEEN_CHECKS = 1 << 16;

    private final Program program;
    private final Runnable cancellationCheck;
    private final Trail trail;
    private final boolean anchored;
    private final @Nullable Needle prefix;
    private final Instruction[] otherWays;
    private final Matcher[] looks;
    private final int[] slots;
    private final int[] best;
    private byte[] text = {};
    private int textStart;
    private int textEnd;
    private int steps;

    private Matcher(Program program, Runnable cancellationCheck) {
        this.program = program;
        this.cancellationCheck = cancellationCheck;
        this.trail = new Trail(program.forks.size());
        this.anchored = program.isAnchored();
        byte[] firstBytes = program.prefix();
        this.prefix = firstBytes.length == 0 ? null : new Needle(firstBytes);
        this.otherWays = program.forks.stream().map(fork -> fork.other).toArray(Instruction[]::new);
        this.slots = new int[program.slotCount];
        this.best = new int[program.slotCount];
        IdentityHashMap<Node.Look, Matcher> shared = new IdentityHashMap<>();
        this.looks = program.looks.stream()
                .map(look -> shared.computeIfAbsent(look, unused -> new Matcher(program.of(look), cancellationCheck)))
                .toArray(Matcher[]::new);
    }

    /** Compiles a pattern. A long search runs {@code cancellationCheck} now and then. */
    public static Matcher of(String pattern, Options options, Runnable cancellationCheck) {
        return new Matcher(new Parser(pattern, options).compile(), cancellationCheck);
    }

    /** Sets the text to search. Positions are indexes in the array. */
    public void reset(byte[] bytes, int start, int end) {
        text = bytes;
        textStart = start;
        textEnd = end;
    }

    /** Whether the pattern matches some part of the text. */
    public boolean occurs() {
        return search(textStart, Preference.NONE);
    }

    /** Whether the pattern matches all of the text. */
    public boolean matchesAll() {
        return matches(textStart, textEnd);
    }

    /** Looks for the first match that begins at or after a position. */
    public boolean find(int from) {
        return search(from, program.preference);
    }

    /** Looks for the match after the one just found. */
    public boolean findNext() {
        int end = end(0);
        return end > start(0) ? find(end) : end < textEnd && find(Utf8.next(text, end, textEnd));
    }

    /** Returns bytes that every match has, the longest such run that is easy to tell; perhaps none. */
    public byte[] requiredBytes() {
        return program.required.getBytes(StandardCharsets.UTF_8);
    }

    public int groupCount() {
        return program.groupCount;
    }

    /** Returns where a group of the last match starts, or -1 if it took no part. Group 0 is the whole match. */
    public int start(int group) {
        return group <= program.groupCount ? best[2 * group] : -1;
    }

    public int end(int group) {
        return group <= program.groupCount ? best[2 * group + 1] : -1;
    }

    private boolean search(int from, Preference preference) {
        int last = anchored ? textStart : textEnd;
        int first = nextStart(from, last);
        if (first <= last) {
            begin(first);
        }
        for (int at = first; at <= last; at = nextStart(at + 1, last)) {
            if (at == textEnd || (text[at] & 0xC0) != 0x80) {
                trail.moveTo(at);
                if (attempt(at, ANYWHERE, preference)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Passes over the places at which no match can begin. */
    private int nextStart(int from, int last) {
        if (prefix != null) {
            return prefix.find(text, from, textEnd);
        }
        boolean[] starts = program.first.starts;
        int at = from;
        while (at < last && !starts[text[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    private boolean matches(int from, int to) {
        begin(from);
        return attempt(from, to, Preference.NONE);
    }

    private void begin(int from) {
        trail.reset(from);
        Arrays.fill(slots, -1);
    }

    /** Looks for the best match that begins at {@code from}. If there is none, the slots are left as they were. */
    private boolean attempt(int from, int requiredEnd, Preference preference) {
        int bestEnd = -1;
        int end = follow(program.first, from);
        while (true) {
            boolean better = bestEnd < 0 || (preference == Preference.LONGEST ? end > bestEnd : end < bestEnd);
            if (end >= 0 && better && (requiredEnd == ANYWHERE || end == requiredEnd)) {
                bestEnd = end;
                System.arraycopy(slots, 0, best, 0, slots.length);
                best[0] = from;
                best[1] = end;
                if (preference == Preference.NONE || end == (preference == Preference.LONGEST ? textEnd : from)) {
                    return true;
                }
            }
            if (trail.isEmpty()) {
                return bestEnd >= 0;
            }
            end = backtrack(preference == Preference.SHORTEST && bestEnd >= 0 ? bestEnd : Integer.MAX_VALUE);
        }
    }

    /** Undoes the trail's last entry, and follows it if it is a way that starts below {@code limit}. */
    private int backtrack(int limit) {
        long entry = trail.pop();
        int what = (int) (entry >> 32);
        if (what < 0) {
            slots[~what] = (int) entry;
            return -1;
        }
        return (int) entry < limit ? follow(otherWays[what], (int) entry) : -1;
    }

    /** Follows one way until it matches, and returns the position there, or -1 if it fails. */
    private int follow(Instruction first, int from) {
        Instruction step = first;
        int at = from;
        while (at >= 0) {
            if (++steps % STEPS_BETWEEN_CHECKS == 0) {
                cancellationCheck.run();
            }
            int unit = at < textEnd ? text[at] & 0xFF : Instruction.END;
            if (!step.starts[unit]) {
                return -1;
            }
            Instruction.Action action = step.action;
            if (action == Instruction.Action.BYTE || (action == Instruction.Action.CHARACTER && unit < 0x80)) {
                at++;
            } else if (action == Instruction.Action.FORK) {
                if (!program.hasBackReference && !trail.visit(step.operand, at)) {
                    return -1;
                } else if (step.run != null && at < textEnd && step.run[unit]) {
                    at = step.runsToEnd ? textEnd : endOfRun(step.run, at);
                    continue;
                } else if (!step.next.starts[unit]) {
                    step = step.other;
                    continue;
                } else if (step.other.starts[unit]) {
                    trail.push(step.operand, at);
                }
            } else if (action == Instruction.Action.MATCH) {
                return at;
            } else {
                at = perform(step, at);
            }
            step = step.next;
        }
        return -1;
    }

    /** Stops at regular places too, where the visit is noted, so that no later attempt runs far over the same text. */
    private int endOfRun(boolean[] run, int from) {
        int limit = Math.min(textEnd - 1, from | (RUN_BYTES - 1)) + 1;
        int at = from;
        while (at < limit && run[text[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    /** Performs one of the rarer steps, and returns the position after it, or -1 if it fails. */
    private int perform(Instruction step, int at) {
        return switch (step.action) {
            case CHARACTER -> step.members.test(codePointAt(at)) ? Utf8.next(text, at, textEnd) : -1;
            case SAVE -> {
                trail.push(~step.operand, slots[step.operand]);
                slots[step.operand] = at;
                yield at;
            }
            case PROGRESS -> slots[step.operand] == at ? -1 : at;
            case EDGE -> isEdge(requireNonNull(step.edge), at) ? at : -1;
            case BACK_REFERENCE -> repeatGroup(step.operand, at);
            case LOOK ->
                sees(step.operand, at) != program.looks.get(step.operand).negated() ? at : -1;
            case BYTE, FORK, MATCH -> throw new AssertionError(step.action);
        };
    }

    private boolean isEdge(Edge edge, int at) {
        return switch (edge) {
            case TEXT_START -> at == textStart;
            case TEXT_END -> at == textEnd;
            case LINE_START -> at == textStart || text[at - 1] == '\n';
            case LINE_END -> at == textEnd || text[at] == '\n';
            case WORD_START -> !isWordBefore(at) && isWordAt(at);
            case WORD_END -> isWordBefore(at) && !isWordAt(at);
            case WORD -> isWordBefore(at) != isWordAt(at);
            case NOT_WORD -> isWordBefore(at) == isWordAt(at);
        };
    }

    private boolean isWordBefore(int at) {
        return at > textStart && isWordAt(Utf8.last(text, textStart, at));
    }

    private boolean isWordAt(int at) {
        return at < textEnd && (text[at] >= 0 || program.options.isPosix()) && Classes.isWord(codePointAt(at));
    }

    private int repeatGroup(int group, int from) {
        int end = slots[2 * group + 1];
        int at = from;
        for (int earlier = slots[2 * group]; earlier < end; earlier = Utf8.next(text, earlier, end)) {
            if (at == textEnd || fold(codePointAt(earlier)) != fold(codePointAt(at))) {
                return -1;
            }
            at = Utf8.next(text, at, textEnd);
        }
        return end < 0 ? -1 : at;
    }

    private int fold(int codePoint) {
        return program.options.ignoreCase() ? Character.toLowerCase(codePoint) : codePoint;
    }

    private boolean sees(int index, int at) {
        Node.Look look = program.looks.get(index);
        Matcher inner = looks[index];
        inner.reset(text, textStart, textEnd);
        if (!look.behind()) {
            return inner.matches(at, ANYWHERE);
        }
        int from = at;
        for (int left = look.body().maxLength(); !inner.matches(from, at); left--) {
            if (from == textStart || left == 0) {
                return false;
            }
            from = Utf8.last(text, textStart, from);
        }
        return true;
    }

    private int codePointAt(int at) {
        return Utf8.codePoint(text, at);
    }
}
