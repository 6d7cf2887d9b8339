package dev.tufa.exec.regex;

import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The named classes of characters. */
final class Classes {
    static final IntPredicate ANY = codePoint -> true;

    private Classes() {}

    /** Returns the members of a class such as {@code [:alpha:]}, or null if there is none of that name. */
    static @Nullable IntPredicate named(String name, Options options) {
        IntPredicate members = switch (name) {
            case "alpha" -> Character::isAlphabetic;
            case "digit" -> Classes::isDigit;
            case "alnum" -> Classes::isAlphanumeric;
            case "word" -> Classes::isWord;
            case "upper" -> options.ignoreCase() ? Character::isAlphabetic : Character::isUpperCase;
            case "lower" -> options.ignoreCase() ? Character::isAlphabetic : Character::isLowerCase;
            case "space" -> Classes::isSpace;
            case "blank" -> c -> c == ' ' || c == '\t';
            case "xdigit" -> c -> c < 0x80 && Character.digit(c, 16) >= 0;
            case "ascii" -> c -> c < 0x80;
            case "cntrl" -> Character::isISOControl;
            case "print" -> c -> !Character.isISOControl(c);
            case "graph" -> Classes::isGraphic;
            case "punct" -> c -> isGraphic(c) && !isAlphanumeric(c);
            default -> null;
        };
        return members == null || options.isPosix() ? members : members.and(c -> c < 0x80);
    }

    /** Returns the members of a Unicode category or script, as in {@code \p{Greek}}, or null if it is neither. */
    static @Nullable IntPredicate property(String name) {
        try {
            Predicate<String> members = Pattern.compile("\\p{Is" + name + "}").asMatchPredicate();
            return c -> members.test(Character.toString(c));
        } catch (PatternSyntaxException _unknown) {
            return null;
        }
    }

    static IntPredicate inAnyCase(IntPredicate members) {
        return c -> members.test(c) || members.test(Character.toLowerCase(c)) || members.test(Character.toUpperCase(c));
    }

    static boolean isWord(int c) {
        return c == '_' || isAlphanumeric(c);
    }

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isAlphanumeric(int c) {
        return Character.isAlphabetic(c) || Character.isDigit(c);
    }

    private static boolean isSpace(int c) {
        return Character.isWhitespace(c) && (c < 0x1C || c > 0x1F);
    }

    private static boolean isGraphic(int c) {
        return !Character.isISOControl(c) && !isSpace(c);
    }
}
