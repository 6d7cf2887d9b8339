package dev.tufa.planner.bind;

import dev.tufa.planner.logical.Nodes;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names that PostgreSQL gives to columns without an alias: that of the function called, or of the column cast. Here
 * such a column is labelled by its text, and also answers to that name.
 */
final class ImplicitNames {
    private static final Pattern CAST = Pattern.compile("(?is)cast ?\\((.+) as [^']+\\)");

    /** Matches a label from which all that stood in parentheses has been removed. */
    private static final Pattern OUTLINE = Pattern.compile("(?iU)(?:[\\w\"]+\\.){0,2}\"?([^\\W\\d]\\w*)\"?"
            + "(?: ?\\(\\)(?: within group ?\\(\\))?(?: filter ?\\(\\))?(?: over ?(?:\\(\\)|\\w+))?)?"
            + "(?: ?:: ?\\w+(?: precision| varying| with(?:out)? time zone)?(?:\\(\\))?(?:\\[])?){0,3}");

    private ImplicitNames() {}

    /** Returns the name of a column with this label, which is the label itself if there is no other. */
    static String of(String label) {
        if (label.indexOf('(') < 0 && label.indexOf(':') < 0) {
            return label;
        }
        Matcher outline = OUTLINE.matcher(outline(label));
        if (!outline.matches()) {
            return label;
        }
        Matcher cast = CAST.matcher(label);
        if (!cast.matches()) {
            return outline.group(1);
        }
        Matcher operand = OUTLINE.matcher(outline(cast.group(1)));
        return operand.matches() ? operand.group(1) : label;
    }

    /** Returns the items that have a name as their label, or else those that have it implicitly. */
    static <T> List<T> find(List<T> items, Function<T, String> label, String name) {
        List<T> exact = Nodes.filter(items, item -> label.apply(item).equalsIgnoreCase(name));
        return exact.isEmpty()
                ? Nodes.filter(items, item -> of(label.apply(item)).equalsIgnoreCase(name))
                : exact;
    }

    private static String outline(String label) {
        StringBuilder outline = new StringBuilder();
        int depth = 0;
        boolean quoted = false;
        for (int i = 0; i < label.length(); i++) {
            char next = label.charAt(i);
            quoted ^= next == '\'';
            depth -= !quoted && next == ')' ? 1 : 0;
            if (depth == 0) {
                outline.append(next);
            }
            depth += !quoted && next == '(' ? 1 : 0;
        }
        return outline.toString();
    }
}
