package dev.tufa.exec.regex;

import dev.tufa.exec.error.TufaException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reads what stands for one character: bracket expressions and escapes. */
final class Brackets {
    private Brackets() {}

    /** Reads a bracket expression, from after its {@code [}. */
    static IntPredicate read(Source source, Options options) {
        boolean negated = source.take("^");
        BitSet listed = new BitSet();
        List<IntPredicate> classes = new ArrayList<>();
        do {
            Node item = item(source, options);
            if (item instanceof Node.Literal first) {
                listed.set(first.codePoint(), rangeEnd(first.codePoint(), source, options) + 1);
            } else {
                classes.add(((Node.OneOf) item).members());
            }
        } while (!source.take("]"));
        IntPredicate written = c -> listed.get(c) || classes.stream().anyMatch(members -> members.test(c));
        IntPredicate members = options.ignoreCase() ? Classes.inAnyCase(written) : written;
        boolean lineFeed = options.dotAll() || !options.isPosix();
        return negated ? c -> !members.test(c) && (lineFeed || c != '\n') : members;
    }

    private static int rangeEnd(int first, Source source, Options options) {
        if (source.peek() != '-' || source.peekSecond() == ']') {
            return first;
        }
        source.next();
        if (item(source, options) instanceof Node.Literal last && last.codePoint() >= first) {
            return last.codePoint();
        }
        throw source.invalid("a range must run from one character to a later one");
    }

    private static Node item(Source source, Options options) {
        if (source.peek() == Source.END) {
            throw source.invalid("a [ is not closed");
        } else if (source.take("[:")) {
            return known(Classes.named(source.takeUntil(":]"), options), false, source);
        } else if (options.isPosix() && (source.take("[.") || source.take("[="))) {
            throw TufaException.unsupported("a collating element or equivalence class in a regular expression");
        }
        return source.take("\\") ? escape(source, options) : new Node.Literal(source.next());
    }

    /** Reads an escape for a character or a class, from after its backslash. */
    static Node escape(Source source, Options options) {
        int c = source.next();
        return switch (c) {
            case 'd', 'D' -> known(Classes.named("digit", options), c == 'D', source);
            case 's', 'S' -> known(Classes.named("space", options), c == 'S', source);
            case 'w', 'W' -> known(Classes.named("word", options), c == 'W', source);
            case 'p', 'P' -> {
                String name = source.take("{") ? source.takeUntil("}") : Character.toString(source.next());
                yield known(Classes.property(name), c == 'P', source);
            }
            default -> {
                int codePoint = escaped(c, source, options);
                if (!Character.isValidCodePoint(codePoint)) {
                    throw source.invalid("no character has this code");
                }
                yield new Node.Literal(codePoint);
            }
        };
    }

    private static int escaped(int c, Source source, Options options) {
        return switch (c) {
            case 'a' -> 0x07;
            case 'b' -> '\b';
            case 'B' -> '\\';
            case 'c' -> source.next() & 0x1F;
            case 'e' -> 0x1B;
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'v' -> 0x0B;
            case 'u' -> source.number(16, 4, 4);
            case 'U' -> source.number(16, 8, 8);
            case 'x' -> hexadecimal(source, options);
            case '0' -> source.number(8, 0, 2);
            default -> {
                if (c < 0x80 && Character.isLetterOrDigit(c)) {
                    throw source.invalid("\\" + (char) c + " is not an escape");
                }
                yield c;
            }
        };
    }

    private static int hexadecimal(Source source, Options options) {
        boolean braced = source.take("{");
        int code = source.number(16, 1, braced || options.isPosix() ? Integer.MAX_VALUE : 2);
        if (braced && !source.take("}")) {
            throw source.invalid("a } is missing");
        }
        return code;
    }

    private static Node known(@Nullable IntPredicate members, boolean negated, Source source) {
        if (members == null) {
            throw source.invalid("no class of characters has this name");
        }
        return new Node.OneOf(negated ? members.negate() : members);
    }
}
