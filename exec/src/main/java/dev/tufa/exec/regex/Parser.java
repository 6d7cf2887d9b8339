package dev.tufa.exec.regex;

import dev.tufa.exec.regex.Node.Edge;
import dev.tufa.exec.regex.Node.Preference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Reads a pattern. */
final class Parser {
    /** Everything that walks a pattern recurses on its groups, so this bounds the stack. */
    private static final int MAX_DEPTH = 100;

    private static final int MAX_COUNT = 1000;

    private final Source source;
    private final BitSet closedGroups = new BitSet();
    private Options options;
    private int groupCount;
    private int depth;
    private boolean inLook;
    private boolean hasBackReference;

    Parser(String pattern, Options options) {
        this.source = new Source(pattern);
        this.options = options;
    }

    Program compile() {
        if (options.isPosix() && !options.literal() && source.take("***=")) {
            options = options.with('q');
        }
        Node pattern = choice();
        if (source.peek() != Source.END) {
            throw source.invalid("a ) has no (");
        }
        return new Program(pattern, groupCount, hasBackReference, options);
    }

    private Node choice() {
        List<Node> alternatives = new ArrayList<>();
        do {
            alternatives.add(sequence());
        } while (source.take("|"));
        if (options.isPosix()) {
            // Of two ways to make the same match, the one in which an earlier part is longer wins.
            alternatives.sort(Comparator.comparingInt(Node::maxLength).reversed());
        }
        return alternatives.size() == 1 ? alternatives.get(0) : new Node.Choice(alternatives);
    }

    private Node sequence() {
        List<Node> parts = new ArrayList<>();
        for (int c = peek(); c != Source.END && (options.literal() || (c != '|' && c != ')')); c = peek()) {
            parts.add(options.literal() ? literal(source.next()) : quantified(atom()));
        }
        return new Node.Sequence(parts);
    }

    private int peek() {
        if (options.expanded() && !options.literal()) {
            source.skipSpaceAndComments();
        }
        return source.peek();
    }

    private boolean atQuantifier() {
        int c = peek();
        return !options.literal()
                && (c == '*' || c == '+' || c == '?' || (c == '{' && Classes.isDigit(source.peekSecond())));
    }

    private Node quantified(Node atom) {
        if (!atQuantifier()) {
            return atom;
        } else if (options.isPosix() && (atom instanceof Node.Anchor || atom instanceof Node.Look)) {
            throw source.invalid("a quantifier has nothing to repeat");
        }
        return switch (source.next()) {
            case '*' -> new Node.Repeat(atom, 0, Node.UNBOUNDED, preference());
            case '+' -> new Node.Repeat(atom, 1, Node.UNBOUNDED, preference());
            case '?' -> new Node.Repeat(atom, 0, 1, preference());
            default -> counted(atom);
        };
    }

    private Preference preference() {
        return source.take("?") ? Preference.SHORTEST : Preference.LONGEST;
    }

    private Node counted(Node atom) {
        int min = count();
        boolean isRange = source.take(",");
        int max = !isRange ? min : source.peek() == '}' ? Node.UNBOUNDED : count();
        if (!source.take("}") || max < min) {
            throw source.invalid("write a count as {2}, {2,} or {2,5}");
        }
        Preference written = preference();
        return new Node.Repeat(atom, min, max, isRange ? written : atom.preference());
    }

    private int count() {
        int count = source.number(10, 1, Integer.MAX_VALUE);
        if (count > MAX_COUNT) {
            throw source.invalid("a count can be at most " + MAX_COUNT);
        }
        return count;
    }

    private Node atom() {
        if (atQuantifier()) {
            throw source.invalid("a quantifier has nothing to repeat");
        } else if (source.take("[[:<:]]")) {
            return new Node.Anchor(Edge.WORD_START);
        } else if (source.take("[[:>:]]")) {
            return new Node.Anchor(Edge.WORD_END);
        }
        int c = source.next();
        return switch (c) {
            case '(' -> parenthesised();
            case '[' -> new Node.OneOf(Brackets.read(source, options));
            case '.' -> new Node.OneOf(options.dotAll() ? Classes.ANY : any -> any != '\n');
            case '^' -> new Node.Anchor(options.multiline() ? Edge.LINE_START : Edge.TEXT_START);
            case '$' -> new Node.Anchor(options.multiline() ? Edge.LINE_END : Edge.TEXT_END);
            case '\\' -> escape();
            default -> literal(c);
        };
    }

    private Node literal(int c) {
        int lower = Character.toLowerCase(c);
        int upper = Character.toUpperCase(c);
        return options.ignoreCase() && lower != upper
                ? new Node.OneOf(other -> other == c || other == lower || other == upper)
                : new Node.Literal(c);
    }

    private Node escape() {
        int c = source.peek();
        Edge edge = switch (c) {
            case 'A' -> Edge.TEXT_START;
            case 'Z', 'z' -> Edge.TEXT_END;
            case 'm' -> Edge.WORD_START;
            case 'M' -> Edge.WORD_END;
            case 'y' -> Edge.WORD;
            case 'Y' -> Edge.NOT_WORD;
            case 'b' -> options.isPosix() ? null : Edge.WORD;
            case 'B' -> options.isPosix() ? null : Edge.NOT_WORD;
            default -> null;
        };
        if (edge != null) {
            source.next();
            return new Node.Anchor(edge);
        } else if (c >= '1' && c <= '9') {
            return backReference(source.number(10, 1, Integer.MAX_VALUE));
        }
        Node escaped = Brackets.escape(source, options);
        return escaped instanceof Node.Literal character ? literal(character.codePoint()) : escaped;
    }

    private Node backReference(int group) {
        if (inLook || !closedGroups.get(group)) {
            throw source.invalid("\\" + group + " refers to no earlier group");
        }
        hasBackReference = true;
        return new Node.BackReference(group);
    }

    private Node parenthesised() {
        if (source.take("?:")) {
            return enclosed(options);
        } else if (source.take("?#")) {
            source.takeUntil(")");
            return new Node.Sequence(List.of());
        }
        for (String look : List.of("?=", "?!", "?<=", "?<!")) {
            if (source.take(look)) {
                return look(look.contains("<"), look.endsWith("!"));
            }
        }
        if (source.take("?P<") || source.take("?<")) {
            source.takeUntil(">");
        } else if (source.take("?")) {
            return embeddedOptions();
        }
        if (inLook) {
            return enclosed(options);
        }
        Node.Group group = new Node.Group(++groupCount, enclosed(options));
        closedGroups.set(group.number());
        return group;
    }

    private Node look(boolean behind, boolean negated) {
        boolean wasInLook = inLook;
        inLook = true;
        Node body = enclosed(options);
        inLook = wasInLook;
        return new Node.Look(body, behind, negated);
    }

    /** Reads {@code (?i)}, which holds to the end of its group, or {@code (?i:...)}. */
    private Node embeddedOptions() {
        Options changed = options;
        boolean on = true;
        for (int flag = source.next(); flag != ')'; flag = source.next()) {
            if (flag == ':') {
                return enclosed(changed);
            }
            on &= flag != '-';
            changed = flag == '-' ? changed : with(changed, flag, on);
        }
        options = changed;
        return new Node.Sequence(List.of());
    }

    private Options with(Options before, int flag, boolean on) {
        if (before.isPosix() && on && "bceimnpqstwx".indexOf(flag) >= 0) {
            return before.with(flag);
        }
        return switch (flag) {
            case 'i' -> before.with(on ? 'i' : 'c');
            case 's' -> before.withLines(on, before.multiline());
            case 'm' -> before.withLines(before.dotAll(), on);
            default -> throw source.invalid("there is no such option");
        };
    }

    /** Reads up to and including a closing parenthesis. */
    private Node enclosed(Options inner) {
        if (++depth > MAX_DEPTH) {
            throw source.invalid("groups nest more than " + MAX_DEPTH + " deep");
        }
        Options outer = options;
        options = inner;
        Node body = choice();
        if (!source.take(")")) {
            throw source.invalid("a ( is not closed");
        }
        options = outer;
        depth--;
        return body instanceof Node.Choice ? new Node.Sequence(List.of(body)) : body;
    }
}
