package dev.tufa.adapter.json;

import dev.tufa.exec.json.JsonScanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers the keys of the objects at one place, and steps from member to member. It expects each key to be followed by
 * the one that followed it last time, written as it was then, so only a surprise is scanned and looked up.
 */
final class Keys {
    static final int UNKNOWN = -1;

    /** What stepping returns after the last member. */
    static final int CLOSED = -2;

    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();

    /** For each key, how it was written as a later member, and then as the first. */
    private Label[] labels = {Label.NONE, Label.NONE};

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
        if (successors.length < key + 2) {
            successors = Arrays.copyOf(successors, 2 * key + 2);
            labels = Arrays.copyOf(labels, 2 * successors.length);
        }
        Arrays.fill(labels, 2 * key, 2 * key + 2, Label.NONE);
        return key;
    }

    /** Steps from a brace to the first value. Returns where it starts, {@link #CLOSED} or {@link JsonScanner#INVALID}. */
    int first(JsonScanner scanner, int open) {
        return step(scanner, open + 1, 0, 1);
    }

    /** As {@link #first}, from the end of a value. */
    int next(JsonScanner scanner, int from) {
        return step(scanner, from, number + 1, 0);
    }

    private int step(JsonScanner scanner, int from, int slot, int firstBit) {
        int expected = successors[slot];
        int value = labels[2 * expected + firstBit].skip(scanner.text(), from, scanner.end());
        if (value != from) {
            number = expected;
            return value;
        }
        int at = firstBit == 1 ? scanner.skipSpace(from) : scanner.skipToNext(from, '}');
        return scanner.peek(at) == '}' ? CLOSED : lookUp(scanner, from, at, slot, firstBit);
    }

    private int lookUp(JsonScanner scanner, int from, int quote, int slot, int firstBit) {
        int value = scanner.skipKey(quote);
        if (value == JsonScanner.INVALID) {
            return value;
        }
        unknown = scanner.string(quote);
        number = find(unknown);
        if (number != UNKNOWN) {
            successors[slot] = number;
            if (labels[2 * number + firstBit].skip(scanner.text(), from, scanner.end()) != value) {
                labels[2 * number + firstBit] = Label.of(scanner.text(), from, value);
            }
        }
        return value;
    }

    /** Returns the key that was stepped over last, or {@link #UNKNOWN}. */
    int last() {
        return number;
    }

    String lastName() {
        return number == UNKNOWN ? unknown : names.get(number);
    }
}
