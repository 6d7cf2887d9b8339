package dev.tufa.adapter.json;

import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;

/** Turns the valid JSON values at one place in the records into values of a type. Not thread-safe. */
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
        if (rules.isGuess() && rules.hints().isUnseen(path)) {
            return new Unseen(type, path, scanner, rules);
        }
        return switch (type.kind()) {
            case STRUCT -> new NestedConverter.ToStruct(type, path, scanner, rules);
            case LIST -> new NestedConverter.ToList(type, path, scanner, rules);
            case MAP -> new NestedConverter.ToMap(type, path, scanner, rules);
            default -> new ScalarConverter(type, path, scanner, rules);
        };
    }

    /** Appends a value, or NULL if {@code end} is 0. A missing value's {@code start} is only for errors. */
    final void append(int start, int end, Vector out) {
        if (end != 0 && scanner.text()[start] != 'n') {
            convert(start, end, out);
        } else if (type.nullable()) {
            out.appendNull();
        } else {
            throw flaw(SqlState.NOT_NULL_VIOLATION, start, "it is NOT NULL, but the value is null or missing");
        }
    }

    abstract void convert(int start, int end, Vector out);

    final Flaw mismatch(int start, int end) {
        return flaw(
                SqlState.INVALID_TEXT_REPRESENTATION,
                start,
                "%s is not a value of %s; read it as VARCHAR"
                        .formatted(SyntaxErrors.excerpt(scanner.text(), start, start, end), type.sqlName()));
    }

    final Flaw flaw(SqlState state, int position, String problem) {
        return new Flaw(state, position, "column " + path + ": " + problem);
    }

    /** A place for which the sample had no value but NULL or an empty object, so that any other disproves its type. */
    private static final class Unseen extends Converter {
        Unseen(Type type, String path, JsonScanner scanner, Rules rules) {
            super(type, path, scanner, rules);
        }

        @Override
        void convert(int start, int end, Vector out) {
            if (type.kind() != Kind.MAP || scanner.peek(start) != '{' || scanner.skipSpace(start + 1) != end - 1) {
                throw mismatch(start, end);
            }
            new Packer().finish(out);
        }
    }
}
