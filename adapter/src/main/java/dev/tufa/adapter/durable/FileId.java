package dev.tufa.adapter.durable;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A log or data file.
 *
 * @param generation the one in which the file was made
 * @param number 0 for the generation's log
 */
record FileId(long generation, int number) {
    static final FileId FIRST_LOG = new FileId(1, 0);

    private static final Pattern NAME = Pattern.compile("(?:log|data)-(\\d{1,10})(?:-(\\d{1,9}))?\\.tufa");

    /** Returns the file of a name, or null if it is not that of a log or data file. */
    static @Nullable FileId ofName(String name) {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches()) {
            return null;
        }
        int number = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
        FileId id = new FileId(Long.parseLong(parts.group(1)), number);
        return id.name().equals(name) ? id : null;
    }

    static FileId ofWord(long word) {
        return new FileId(word >>> Integer.SIZE, (int) word);
    }

    /** Returns the number by which headers and records call the file. */
    long word() {
        return (generation << Integer.SIZE) + number;
    }

    String name() {
        return number == 0 ? "log-" + generation + ".tufa" : "data-" + generation + "-" + number + ".tufa";
    }

    FileId nextLog() {
        return new FileId(generation + 1, 0);
    }

    FileId nextDataFile() {
        return new FileId(generation, number + 1);
    }
}
