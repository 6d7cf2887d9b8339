package dev.tufa.planner.error;

import com.google.common.primitives.Ints;
import java.util.Collection;
import java.util.Locale;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Finds the name that a user may have meant. */
public final class Spelling {
    private Spelling() {}

    /** Returns the end of a message that suggests the closest of the names, or nothing if none is close. */
    public static String suggest(String written, Collection<String> names) {
        String lower = written.toLowerCase(Locale.ROOT);
        String best = null;
        // About one slip in three letters; beyond that a suggestion is a guess.
        int fewest = Math.min(3, (lower.length() + 1) / 3) + 1;
        for (String name : new TreeSet<>(names)) {
            int slips = Math.abs(name.length() - lower.length()) < fewest
                    ? slips(lower, name.toLowerCase(Locale.ROOT))
                    : fewest;
            if (slips > 0 && slips < fewest) {
                best = name;
                fewest = slips;
            }
        }
        return best == null ? "" : "; did you mean \"" + best + "\"?";
    }

    /** Counts the letters that are added, dropped, changed, or exchanged with their neighbour. */
    private static int slips(String from, String to) {
        int[] beforeLast = {};
        int[] last = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int[] row = new int[last.length];
            row[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                row[j + 1] = Ints.min(row[j] + 1, last[j + 1] + 1, last[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1));
                if (i > 0 && j > 0 && from.charAt(i) == to.charAt(j - 1) && from.charAt(i - 1) == to.charAt(j)) {
                    row[j + 1] = Math.min(row[j + 1], beforeLast[j - 1] + 1);
                }
            }
            beforeLast = last;
            last = row;
        }
        return last[to.length()];
    }
}
