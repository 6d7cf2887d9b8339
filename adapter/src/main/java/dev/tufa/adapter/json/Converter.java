package dev.tufa.adapter.json;

import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;

/**
 * Turns the JSON values at one place in the records into values of a type. Only packing takes text that may be malformed,
 * and then throws without saying why. Not thread-safe.
 */
abstract class Converter {
    final Type type;
    final String path;
    final JsonScanner scanner;
    final Rules rules;

    Converter(Type type, String path, JsonScanner scanner, Rules rules) {
        this.type = type;
        this.path = path;
        this.scanner = scanner;
        this.rules = rules;
    }

    static Converter of(Type type, String path, JsonScanner scanner, Rules rules) {
        if (rules.isGuess() && rules.hints().unseen().contains(path)) {
            return new Unseen(type, path, scanner, rules);
        }
        return switch (type.kind()) {
            case STRUCT -> new NestedConverter.ToStruct(type, path, scanner, rules);
            case LIST -> new NestedConverter.ToList(type, path, scanner, rules);
            case MAP -> new NestedConverter.ToMap(type, path, scanner, rules);
            default -> new ScalarConverter(type, path, scanner, rules);
        };
    }

    /** Fills a vector with the first {@code count} values of a column. */
    void convert(ValueSpans values, int column, int count, Vector out) {
        int[] spans = values.spans;
        out.clear(type.withNullable(true));
        for (int row = 0, slot = 2 * column; row < count; row++, slot += values.stride) {
            if (values.isNull(slot, scanner)) {
                checkNullable(Math.max(values.recordStarts[row], spans[slot]));
                out.appendNull();
            } else {
                append(spans[slot], spans[slot + 1], out);
            }
        }
    }

    /** Adds the value at a position to a nested value, and returns where it ends. */
    final int pack(int start, Packer packer) {
        if (scanner.peek(start) != 'n') {
            return packValue(start, packer);
        }
        packNull(start, packer);
        return valid(scanner.skipValue(start));
    }

    /** Returns a position that the scanner gave, or throws if that found the text malformed. */
    static int valid(int position) {
        if (position == JsonScanner.INVALID) {
            throw Flaw.syntax(0, "not valid JSON");
        }
        return position;
    }

    final void packNull(int position, Packer packer) {
        checkNullable(position);
        packer.addNull();
    }

    /** Appends a value that is not null. */
    abstract void append(int start, int end, Vector out);

    /** As {@link #pack}, for a value that is not null. */
    abstract int packValue(int start, Packer packer);

    private void checkNullable(int position) {
        if (!type.nullable()) {
            throw flaw(SqlState.NOT_NULL_VIOLATION, position, "it is NOT NULL, but the value is null or missing");
        }
    }

    final Flaw mismatch(int start) {
        String value = SyntaxErrors.excerpt(scanner.text(), start, start, valid(scanner.skipValue(start)));
        return flaw(
                SqlState.INVALID_TEXT_REPRESENTATION,
                start,
                "%s is not a value of %s; read it as VARCHAR".formatted(value, type.sqlName()));
    }

    final Flaw flaw(SqlState state, int position, String problem) {
        return new Flaw(state, position, "column " + path + ": " + problem);
    }

    /** A place for which the sample had no value but NULL or an empty object, so that any other disproves its type. */
    private static final class Unseen extends NestedConverter {
        Unseen(Type type, String path, JsonScanner scanner, Rules rules) {
            super(type, path, scanner, rules);
        }

        @Override
        int packItems(int open, Packer packer) {
            int close = scanner.skipSpace(open + 1);
            if (type.kind() != Kind.MAP || scanner.peek(close) != '}') {
                throw mismatch(open);
            }
            return close;
        }
    }
}
