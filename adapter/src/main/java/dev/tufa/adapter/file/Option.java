package dev.tufa.adapter.file;

import java.util.List;

/** An option's name, and other spellings of it, all in lower case. */
public record Option(String name, List<String> aliases) {
    public static Option of(String name, String... aliases) {
        return new Option(name, List.of(aliases));
    }

    boolean isSpelt(String spelling) {
        return name.equals(spelling) || aliases.contains(spelling);
    }
}
