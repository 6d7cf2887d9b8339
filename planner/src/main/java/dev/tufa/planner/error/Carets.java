package dev.tufa.planner.error;

import dev.tufa.exec.error.TufaException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shows where in a statement an error lies. */
public final class Carets {
    static final Pattern PLACE = Pattern.compile("line (\\d{1,9}), column (\\d{1,9}): ");

    /** How much of a long line is shown on each side. */
    private static final int MARGIN = 60;

    private Carets() {}

    /** Returns an error with its line of {@code sql} and a caret below its message, if that begins with a place. */
    public static TufaException point(TufaException error, String sql) {
        Matcher place = PLACE.matcher(String.valueOf(error.getMessage()));
        if (!place.lookingAt() || Secrets.mayBeIn(sql)) {
            return error;
        }
        String line = sql.lines()
                .skip(Integer.parseInt(place.group(1)) - 1L)
                .findFirst()
                .orElse("");
        int at = Integer.parseInt(place.group(2)) - 1;
        if (at < 0 || at >= line.length()) {
            return error;
        }
        String before = at > MARGIN ? "..." + line.substring(at - MARGIN, at) : line.substring(0, at);
        String after = line.length() - at > MARGIN ? line.substring(at, at + MARGIN) + "..." : line.substring(at);
        String pointer = "\n  " + before + after + "\n  " + before.replaceAll("[^\t]", " ") + "^";
        return new TufaException(error.state(), error.getMessage() + pointer, error.getCause());
    }
}
