package dev.tufa.adapter.json;

import dev.tufa.exec.json.JsonScanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the keys of some objects. It expects each key to be followed by the one that followed it last time, and
 * checks that against the bytes, so only a key that comes as a surprise is decoded and looked up.
 */
final class Keys {
    static final int UNKNOWN = -1;

    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    private Label[] labels = {Label.NONE};

    /** The key that followed the start of an object, and then each key. */
    private int[] successors = {0};

    private int number;
    private String unknown = "";

    int size() {
        return names.size();
    }

    String name(int key) {
        return names.get(key);
    }

    int find(String name) {
        return numbers.getOrDefault(name, UNKNOWN);
    }

    int add(String name) {
        int key = names.size();
        names.add(name);
        numbers.put(name, key);
        if (labels.length < key + 2) {
            labels = Arrays.copyOf(labels, 2 * key + 2);
            successors = Arrays.copyOf(successors, labels.length);
        }
        labels[key] = Label.of(name);
        return key;
    }

    /**
     * Reads the key at a position, and returns where its value starts, or {@link JsonScanner#INVALID}.
     *
     * @param previous the key before it in its object, or {@link #UNKNOWN}
     */
    int read(JsonScanner scanner, int at, int previous) {
        number = successors[previous + 1];
        int end = labels[number].skip(scanner.text(), at, scanner.end());
        return end != at ? scanner.skipSpace(end) : lookUp(scanner, at, previous);
    }

    private int lookUp(JsonScanner scanner, int at, int previous) {
        int value = scanner.skipKey(at);
        if (value != JsonScanner.INVALID) {
            unknown = scanner.string(at);
            number = find(unknown);
            successors[previous + 1] = Math.max(0, number);
        }
        return value;
    }

    /** Returns the key that was read last, or {@link #UNKNOWN}. */
    int last() {
        return number;
    }

    /** Returns the key that was read last, given that it is unknown. */
    String unknown() {
        return unknown;
    }
}
