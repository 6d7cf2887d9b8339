package dev.tufa.adapter.json;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.type.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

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

    /** For each field, whatever packs its values as they are located. */
    final @Nullable PackedColumn[] packed;

    Members(List<Field> fields, String path, JsonScanner scanner, Rules rules) {
        this.scanner = scanner;
        this.rules = rules;
        this.path = path;
        this.width = fields.size();
        this.fieldOfKey = new int[width + MAX_OTHER_KEYS];
        this.packed = new PackedColumn[width];
        for (int i = 0; i < width; i++) {
            String name = fields.get(i).name();
            fieldOfKey[keys.add(rules.hints().keys().getOrDefault(Hints.field(path, name), name))] = i;
            fieldsInAnyCase.putIfAbsent(name, i);
        }
    }

    /**
     * Writes the start and the end of each field's value to {@code spans}, from {@code from} on. The end of a missing
     * one is 0. Returns where the object ends, or {@link JsonScanner#INVALID}.
     */
    int locate(int open, int[] spans, int from) {
        Arrays.fill(spans, from, from + 2 * width, 0);
        int end = open + 1;
        for (int start = first(open); start != Keys.CLOSED; start = next(end)) {
            PackedColumn column = start == JsonScanner.INVALID ? null : packedColumn(keys.last());
            end = column == null ? scanner.skipValue(start) : column.pack(start, from / (2 * width));
            if (end == JsonScanner.INVALID) {
                return end;
            }
            int field = field(start);
            if (field != IGNORED) {
                int slot = from + 2 * field;
                if (spans[slot + 1] != 0) {
                    rules.checkRepeatAllowed(start, keys.lastName());
                }
                spans[slot] = start;
                spans[slot + 1] = end;
            }
        }
        return scanner.skipSpace(end) + 1;
    }

    private @Nullable PackedColumn packedColumn(int key) {
        return key >= 0 && key < width ? packed[key] : null;
    }

    /** See {@link Keys#first}. */
    int first(int open) {
        return keys.first(scanner, open);
    }

    /** See {@link Keys#next}. */
    int next(int from) {
        return keys.next(scanner, from);
    }

    /** Returns the field of the value that was stepped to last, which is negative if its key is ignored. */
    int field(int position) {
        int key = keys.last();
        return key == Keys.UNKNOWN ? meet(keys.lastName(), position) : fieldOfKey[key];
    }

    private int meet(String key, int position) {
        int found = rules.isGuess() ? IGNORED : fieldsInAnyCase.getOrDefault(key, IGNORED);
        if (found == IGNORED && !rules.ignoresUnknownKeys()) {
            throw new Flaw(
                    SqlState.BAD_FILE_FORMAT,
                    position,
                    "there is no %s for the key \"%s\"; add one, or set ignore_unknown_keys = true"
                            .formatted(path.isEmpty() ? "column" : "field of " + path, key));
        } else if (keys.size() < fieldOfKey.length) {
            fieldOfKey[keys.add(key)] = found;
        }
        return found;
    }
}
