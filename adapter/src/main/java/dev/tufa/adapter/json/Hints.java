package dev.tufa.adapter.json;

import dev.tufa.adapter.file.FileOptions;
import dev.tufa.adapter.file.OptionValue;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a survey found that the types do not show, by the path of a place in the records, such as {@code items[].price}.
 * It travels in the options of a file's description.
 */
final class Hints {
    private static final String KEYS = "renamed_keys";
    private static final String UNSEEN = "unseen_paths";
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

    /** The keys of the fields that had to be named otherwise. */
    private final Map<String, String> keys;

    /** The places that held only NULL or empty objects, so that their type is a stand-in. */
    private final Set<String> unseen;

    Hints(FileOptions options) {
        keys = new LinkedHashMap<>(options.entries(KEYS));
        unseen = new LinkedHashSet<>(options.list(UNSEEN));
    }

    FileOptions addTo(FileOptions options) {
        return options.with(KEYS, new OptionValue(List.copyOf(keys.keySet()), List.copyOf(keys.values())))
                .with(UNSEEN, OptionValue.of(List.copyOf(unseen)));
    }

    static String field(String path, String name) {
        String step = PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
        return path.isEmpty() ? step : path + "." + step;
    }

    static String element(String path) {
        return path + "[]";
    }

    void addKey(String path, String key) {
        keys.put(path, key);
    }

    String key(String path, String name) {
        return keys.getOrDefault(path, name);
    }

    void addUnseen(String path) {
        unseen.add(path);
    }

    boolean isUnseen(String path) {
        return unseen.contains(path);
    }
}
