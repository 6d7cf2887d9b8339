package dev.tufa.adapter.json;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.type.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Locates, in an object, the value of each of some fields. */
final class Members {
    private static final int IGNORED = -1;

    /** How many other spellings and ignored keys are remembered, so that they are as quick as the fields' own. */
    private static final int MAX_OTHER_KEYS = 1000;

    private final JsonScanner scanner;
    private final Rules rules;
    private final String path;
    private final int width;
    private final Keys keys = new Keys();
    private final Map<String, Integer> fieldsInAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final int[] fieldOfKey;

    Members(List<Field> fields, String path, JsonScanner scanner, Rules rules) {
        this.scanner = scanner;
        this.rules = rules;
        this.path = path;
        this.width = fields.size();
        this.fieldOfKey = new int[width + MAX_OTHER_KEYS];
        for (int field = 0; field < width; field++) {
            String name = fields.get(field).name();
            fieldOfKey[keys.add(rules.hints().key(Hints.field(path, name), name))] = field;
            fieldsInAnyCase.putIfAbsent(name, field);
        }
    }

    /**
     * Writes the start and the end of each field's value to {@code spans}, from {@code first} on. The end of a missing
     * one is 0. Returns where the object ends, or {@link JsonScanner#INVALID}.
     */
    int locate(int open, int[] spans, int first) {
        Arrays.fill(spans, first, first + 2 * width, 0);
        int at = scanner.skipSpace(open + 1);
        int key = Keys.UNKNOWN;
        while (scanner.peek(at) != '}') {
            int start = keys.read(scanner, at, key);
            int end = scanner.skipValue(start);
            if (end == JsonScanner.INVALID) {
                return end;
            }
            key = keys.last();
            int field = key == Keys.UNKNOWN ? meet(keys.unknown(), at) : fieldOfKey[key];
            if (field != IGNORED) {
                int slot = first + 2 * field;
                if (spans[slot + 1] != 0) {
                    rules.checkRepeatAllowed(at, scanner.string(at));
                }
                spans[slot] = start;
                spans[slot + 1] = end;
            }
            at = scanner.skipToNext(end, '}');
        }
        return at + 1;
    }

    private int meet(String key, int position) {
        int field = rules.isGuess() ? IGNORED : fieldsInAnyCase.getOrDefault(key, IGNORED);
        if (field == IGNORED && !rules.ignoresUnknownKeys()) {
            throw new Flaw(
                    SqlState.BAD_FILE_FORMAT,
                    position,
                    "there is no %s for the key \"%s\"; add one, or set ignore_unknown_keys = true"
                            .formatted(path.isEmpty() ? "column" : "field of " + path, key));
        } else if (keys.size() < fieldOfKey.length) {
            fieldOfKey[keys.add(key)] = field;
        }
        return field;
    }
}
