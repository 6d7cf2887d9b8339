package dev.tufa.exec.regex;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.function.IntPredicate;

/** A part of a parsed pattern. */
sealed interface Node {
    int UNBOUNDED = Integer.MAX_VALUE;

    /** Whether a part wants to match as much as it can, as little, or has no choice. */
    enum Preference {
        NONE,
        LONGEST,
        SHORTEST
    }

    /** A condition on a place between two characters. */
    enum Edge {
        TEXT_START,
        TEXT_END,
        LINE_START,
        LINE_END,
        WORD_START,
        WORD_END,
        WORD,
        NOT_WORD
    }

    /** Returns the most code points that this can match. */
    default int maxLength() {
        return 0;
    }

    default Preference preference() {
        return Preference.NONE;
    }

    /** Returns text that is in all that this matches. */
    default String required() {
        return "";
    }

    record Literal(int codePoint) implements Node {
        @Override
        public String required() {
            return Character.toString(codePoint);
        }

        @Override
        public int maxLength() {
            return 1;
        }
    }

    record OneOf(IntPredicate members) implements Node {
        @Override
        public int maxLength() {
            return 1;
        }
    }

    record Sequence(List<Node> parts) implements Node {
        @Override
        public String required() {
            String longest = "";
            for (int from = 0, to = 0; from < parts.size(); from = to) {
                StringBuilder run = new StringBuilder();
                do {
                    run.append(parts.get(to++).required());
                } while (to < parts.size() && parts.get(from) instanceof Literal && parts.get(to) instanceof Literal);
                longest = run.length() > longest.length() ? run.toString() : longest;
            }
            return longest;
        }

        @Override
        public int maxLength() {
            return Ints.saturatedCast(parts.stream().mapToLong(Node::maxLength).sum());
        }

        @Override
        public Preference preference() {
            for (Node part : parts) {
                Preference preference = part.preference();
                if (preference != Preference.NONE) {
                    return preference;
                }
            }
            return Preference.NONE;
        }
    }

    record Choice(List<Node> alternatives) implements Node {
        @Override
        public int maxLength() {
            return alternatives.stream().mapToInt(Node::maxLength).max().orElse(0);
        }

        @Override
        public Preference preference() {
            return Preference.LONGEST;
        }
    }

    record Repeat(Node body, int min, int max, Preference preference) implements Node {
        @Override
        public String required() {
            return min > 0 ? body.required() : "";
        }

        @Override
        public int maxLength() {
            return Ints.saturatedCast((long) max * body.maxLength());
        }
    }

    record Group(int number, Node body) implements Node {
        @Override
        public String required() {
            return body.required();
        }

        @Override
        public int maxLength() {
            return body.maxLength();
        }

        @Override
        public Preference preference() {
            return body.preference();
        }
    }

    record BackReference(int group) implements Node {
        @Override
        public int maxLength() {
            return UNBOUNDED;
        }
    }

    record Anchor(Edge edge) implements Node {}

    record Look(Node body, boolean behind, boolean negated) implements Node {}
}
