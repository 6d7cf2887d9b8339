package dev.tufa.exec.regex;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One step of a {@link Program}. The program fills in the fields, and they do not change afterwards. */
final class Instruction {
    /** What a step does before it goes on to {@link #next}. */
    enum Action {
        /** Takes one byte, which must be in {@link #starts}. */
        BYTE,
        /** Takes one code point: an ASCII one in {@link #starts}, or another of the {@link #members}. */
        CHARACTER,
        /** Leaves {@link #other} to be tried later. Forks are numbered by {@link #operand}. */
        FORK,
        /** Notes the position in slot {@link #operand}. */
        SAVE,
        /** Fails at the position that slot {@link #operand} holds, which ends a loop that takes nothing. */
        PROGRESS,
        /** Tests the {@link #edge}. */
        EDGE,
        BACK_REFERENCE,
        /** Tests the program's look-around number {@link #operand}. */
        LOOK,
        MATCH
    }

    /** The index in {@link #starts} for the end of the text. */
    static final int END = 256;

    final Action action;
    final int operand;
    Node.@Nullable Edge edge;
    Instruction next = this;
    Instruction other = this;
    IntPredicate members = codePoint -> false;

    /** The bytes with which a match can go on from here. */
    final boolean[] starts = new boolean[END + 1];

    /** For a fork that repeats one character: the ASCII bytes with which repeating it is the only way on. */
    boolean @Nullable [] run;

    /** Whether such a fork repeats any character, and has no other way on before the end of the text. */
    boolean runsToEnd;

    Instruction(Action action, int operand) {
        this.action = action;
        this.operand = operand;
    }
}
