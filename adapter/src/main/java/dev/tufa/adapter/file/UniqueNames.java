package dev.tufa.adapter.file;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes the names in a file fit for columns or fields, which must differ in more than letter case. */
public final class UniqueNames {
    private UniqueNames() {}

    /**
     * Returns the names, with {@code _1}, {@code _2} and so on after a repeat. A first use is never renamed, unless it
     * is empty, which SQL cannot write: then it is {@code column} and its place, counted from 0.
     */
    public static List<String> of(List<String> names) {
        Set<String> taken = names.stream().map(UniqueNames::key).collect(Collectors.toCollection(HashSet::new));
        Map<String, Integer> repeats = new HashMap<>();
        List<String> unique = new ArrayList<>();
        for (String given : names) {
            String name = given.isEmpty() ? "column" + unique.size() : given;
            String chosen = name;
            if (given.isEmpty() ? !taken.add(name) : repeats.putIfAbsent(key(name), 0) != null) {
                do {
                    chosen = name + "_" + repeats.merge(key(name), 1, Integer::sum);
                } while (!taken.add(key(chosen)));
            }
            unique.add(chosen);
        }
        return unique;
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
