package dev.tufa.exec.json;

import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.value.Utf8;

/** One worker's place in a JSON text: on a value, or on nothing once a step has found none. */
final class JsonCursor {
    private static final int NOTHING = JsonScanner.INVALID;

    private final JsonScanner scanner = new JsonScanner();
    private final TextBuffer key = new TextBuffer();
    private byte[] text = {};
    private int at = NOTHING;

    /** Moves to the top value of a text, and returns whether the text is JSON. */
    boolean open(byte[] bytes, int start, int end) {
        text = bytes;
        scanner.reset(bytes, end);
        at = scanner.skipSpace(start);
        return scanner.skipSpace(scanner.skipValue(at)) == end;
    }

    boolean exists() {
        return at != NOTHING;
    }

    /** Returns the value's first byte, which tells its type, or 0 if there is no value. */
    int first() {
        return scanner.peek(at);
    }

    /** Moves into an object. Of members with the same name, PostgreSQL takes the last and DuckDB the first. */
    void toMember(byte[] name, boolean last) {
        int found = NOTHING;
        int member = first() == '{' ? scanner.skipSpace(at + 1) : NOTHING;
        while (scanner.peek(member) == '"' && (last || found == NOTHING)) {
            int value = scanner.skipKey(member);
            key.clear();
            scanner.appendString(member, key);
            found = key.holds(name) ? value : found;
            member = scanner.skipMark(scanner.skipValue(value), ',');
        }
        at = found;
    }

    /** Moves into an array. A negative index counts from its end. */
    void toElement(long index) {
        long skipped = index < 0 ? index + length() : index;
        at = skipped < 0 ? NOTHING : firstElement();
        for (; skipped > 0 && at != NOTHING; skipped--) {
            at = scanner.skipMark(scanner.skipValue(at), ',');
        }
    }

    /** Returns the length of an array, or 0 for any other value. */
    int length() {
        int length = 0;
        for (int item = firstElement(); item != NOTHING; item = scanner.skipMark(scanner.skipValue(item), ',')) {
            length++;
        }
        return length;
    }

    private int firstElement() {
        int item = first() == '[' ? scanner.skipSpace(at + 1) : NOTHING;
        return scanner.peek(item) == ']' ? NOTHING : item;
    }

    /** Returns the value as it is written. */
    String source() {
        return Utf8.decode(text, at, scanner.skipValue(at));
    }

    /** Appends the value as it is written, or if {@code compact} without the space between its parts. */
    void appendJson(boolean compact, TextBuffer out) {
        int end = scanner.skipValue(at);
        int from = at;
        while (from < end) {
            int to = !compact ? end : text[from] == '"' ? scanner.skipString(from) : from + 1;
            out.append(text, from, to);
            from = scanner.skipSpace(to);
        }
    }

    /** Appends the characters of the value, which is a string. */
    void appendString(TextBuffer out) {
        scanner.appendString(at, out);
    }
}
