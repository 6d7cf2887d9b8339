package dev.tufa.exec.regex;

import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.regex.Instruction.Action;
import dev.tufa.exec.regex.Node.Preference;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A pattern as a graph of instructions, which is built from its end backwards. */
final class Program {
    private static final int MAX_INSTRUCTIONS = 50_000;

    final Instruction first;
    final int groupCount;
    final boolean hasBackReference;
    final Options options;
    final String required;

    /** Which match to take of those that start at one place. NONE takes the first that is found. */
    final Preference preference;

    final List<Node.Look> looks = new ArrayList<>();
    final List<Instruction> forks = new ArrayList<>();

    /** A start and an end for the match and for each group, and then one slot for each guarded loop. */
    int slotCount;

    private final List<Instruction> instructions = new ArrayList<>();

    /** Counts for the look-arounds too, which have programs of their own. */
    private final AtomicInteger work;

    Program(Node pattern, int groupCount, boolean hasBackReference, Options options) {
        this(pattern, groupCount, hasBackReference, options, new AtomicInteger());
    }

    private Program(Node pattern, int groupCount, boolean hasBackReference, Options options, AtomicInteger work) {
        this.work = work;
        this.groupCount = groupCount;
        this.hasBackReference = hasBackReference;
        this.options = options;
        this.preference = options.isPosix() ? pattern.preference() : Preference.NONE;
        this.slotCount = 2 * (groupCount + 1);
        Instruction match = add(Action.MATCH, 0, null);
        Arrays.fill(match.starts, true);
        this.first = emit(pattern, match);
        this.required = pattern.required();
        spreadStarts();
        for (Instruction fork : forks) {
            findRun(fork, fork.next, fork.other);
            findRun(fork, fork.other, fork.next);
        }
    }

    private static void findRun(Instruction fork, Instruction body, Instruction exit) {
        if (body.next == fork && (body.action == Action.BYTE || body.action == Action.CHARACTER)) {
            boolean[] run = new boolean[Instruction.END];
            for (int c = 0; c < 0x80; c++) {
                run[c] = body.starts[c] && !exit.starts[c];
            }
            fork.run = run;
            fork.runsToEnd = body.members == Classes.ANY && Booleans.indexOf(exit.starts, true) == Instruction.END;
        }
    }

    /** Returns the bytes with which every match starts. */
    byte[] prefix() {
        ByteArrayOutputStream prefix = new ByteArrayOutputStream();
        for (Instruction step = first; step.action == Action.SAVE || step.action == Action.BYTE; step = step.next) {
            if (step.action == Action.BYTE) {
                prefix.write(Booleans.indexOf(step.starts, true));
            }
        }
        return prefix.toByteArray();
    }

    Program of(Node.Look look) {
        return new Program(look.body(), 0, false, options, work);
    }

    /** Whether a match can begin only where the text does. */
    boolean isAnchored() {
        Instruction step = first;
        while (step.action == Action.SAVE) {
            step = step.next;
        }
        return step.edge == Node.Edge.TEXT_START;
    }

    private Instruction add(Action action, int operand, @Nullable Instruction next) {
        Instruction instruction = new Instruction(action, operand);
        instruction.next = next == null ? instruction : next;
        instructions.add(instruction);
        return instruction;
    }

    /** Returns the first of the instructions that match a node and then go on to {@code next}. */
    private Instruction emit(Node node, Instruction next) {
        if (work.incrementAndGet() > MAX_INSTRUCTIONS) {
            throw new TufaException(
                    SqlState.INVALID_REGULAR_EXPRESSION,
                    "the regular expression is too large; shorten it, or use lower counts in { }");
        } else if (node instanceof Node.Literal literal) {
            return bytes(Character.toString(literal.codePoint()).getBytes(StandardCharsets.UTF_8), next);
        } else if (node instanceof Node.OneOf set) {
            return character(set, next);
        } else if (node instanceof Node.Sequence sequence) {
            Instruction rest = next;
            for (Node part : Lists.reverse(sequence.parts())) {
                rest = emit(part, rest);
            }
            return rest;
        } else if (node instanceof Node.Choice choice) {
            return choice(Lists.reverse(choice.alternatives()), next);
        } else if (node instanceof Node.Repeat repeat) {
            return repeat(repeat, next);
        } else if (node instanceof Node.Group group) {
            Instruction close = add(Action.SAVE, 2 * group.number() + 1, next);
            return add(Action.SAVE, 2 * group.number(), emit(group.body(), close));
        } else if (node instanceof Node.Anchor anchor) {
            Instruction instruction = add(Action.EDGE, 0, next);
            instruction.edge = anchor.edge();
            return instruction;
        } else if (node instanceof Node.BackReference reference) {
            Instruction instruction = add(Action.BACK_REFERENCE, reference.group(), next);
            Arrays.fill(instruction.starts, true);
            return instruction;
        }
        looks.add((Node.Look) node);
        return add(Action.LOOK, looks.size() - 1, next);
    }

    private Instruction bytes(byte[] utf8, Instruction next) {
        Instruction rest = next;
        for (int i = utf8.length - 1; i >= 0; i--) {
            rest = add(Action.BYTE, 0, rest);
            rest.starts[utf8[i] & 0xFF] = true;
        }
        return rest;
    }

    private Instruction character(Node.OneOf set, Instruction next) {
        Instruction instruction = add(Action.CHARACTER, 0, next);
        instruction.members = set.members();
        for (int c = 0; c < 0x80; c++) {
            instruction.starts[c] = set.members().test(c);
        }
        Arrays.fill(instruction.starts, 0xC0, Instruction.END, true);
        return instruction;
    }

    private Instruction choice(List<Node> lastFirst, Instruction next) {
        Instruction rest = emit(lastFirst.get(0), next);
        for (Node alternative : lastFirst.subList(1, lastFirst.size())) {
            rest = link(fork(), emit(alternative, next), rest, false);
        }
        return rest;
    }

    private Instruction repeat(Node.Repeat repeat, Instruction next) {
        boolean lazy = repeat.preference() == Preference.SHORTEST;
        Instruction rest = next;
        int copies = repeat.min();
        if (repeat.max() == Node.UNBOUNDED) {
            Instruction loop = onceOrMore(repeat.body(), next, lazy);
            rest = copies == 0 ? link(fork(), loop, next, lazy) : loop;
            copies--;
        } else {
            for (int i = repeat.min(); i < repeat.max(); i++) {
                rest = link(fork(), emit(repeat.body(), rest), next, lazy);
            }
        }
        for (int i = 0; i < copies; i++) {
            rest = emit(repeat.body(), rest);
        }
        return rest;
    }

    /** Without back references, the matcher's memory of where it has been ends a loop that takes nothing. */
    private Instruction onceOrMore(Node body, Instruction next, boolean lazy) {
        Instruction loop = fork();
        Instruction start = emit(body, loop);
        Instruction again = start;
        if (hasBackReference) {
            start = add(Action.SAVE, slotCount, start);
            again = add(Action.PROGRESS, slotCount++, start);
        }
        link(loop, again, next, lazy);
        return start;
    }

    private Instruction fork() {
        Instruction fork = add(Action.FORK, forks.size(), null);
        forks.add(fork);
        return fork;
    }

    private static Instruction link(Instruction fork, Instruction take, Instruction skip, boolean lazy) {
        fork.next = lazy ? skip : take;
        fork.other = lazy ? take : skip;
        return fork;
    }

    /** Gives each step that takes no text the bytes that can follow it, so that forks can skip hopeless ways. */
    private void spreadStarts() {
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Instruction step : instructions) {
                if (step.action != Action.BYTE && step.action != Action.CHARACTER) {
                    changed |= spreadStarts(step);
                }
            }
        }
    }

    private static boolean spreadStarts(Instruction step) {
        boolean onlyAtEnd = step.edge == Node.Edge.TEXT_END;
        boolean changed = false;
        for (int b = onlyAtEnd ? Instruction.END : 0; b <= Instruction.END; b++) {
            boolean starts = step.starts[b] || step.next.starts[b] || step.other.starts[b];
            changed |= starts != step.starts[b];
            step.starts[b] = starts;
        }
        return changed;
    }
}
