package dev.tufa.adapter.json;

import dev.tufa.adapter.text.Notation;
import dev.tufa.adapter.text.Reading;
import dev.tufa.adapter.text.Spelling;
import dev.tufa.adapter.text.ValueReader;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;

/** Converts to any type that is not nested. As text, a string is its characters and any other value is its JSON. */
final class ScalarConverter extends Converter {
    private final boolean isPlainText;
    private final boolean takesString;
    private final boolean takesNumber;
    private final boolean takesBoolean;
    private final ValueReader reader;
    private final TextBuffer characters = new TextBuffer();
    private final Vector unescaped = new Vector(Type.VARCHAR);

    ScalarConverter(Type type, String path, JsonScanner scanner, Rules rules) {
        super(type, path, scanner, rules);
        Kind kind = type.kind();
        isPlainText = kind == Kind.VARCHAR && type.precision() == 0;
        takesString = rules.isDeclared() || !(kind.isNumeric() || kind == Kind.BOOLEAN);
        takesNumber = kind.isNumeric() || (kind == Kind.BOOLEAN && rules.isDeclared());
        takesBoolean = kind == Kind.BOOLEAN;
        reader = new ValueReader(new Reading(type, Spelling.PLAIN, !rules.isGuess()), Notation.STANDARD, rules.zone());
    }

    @Override
    void convert(int start, int end, Vector out) {
        byte[] text = scanner.text();
        int first = text[start];
        if (!takes(first)) {
            throw mismatch(start, end);
        }
        try {
            if (first != '"') {
                read(text, start, end, out);
            } else if (!scanner.hasEscape(start, end)) {
                read(text, start + 1, end - 1, out);
            } else {
                readEscaped(start, end, out);
            }
        } catch (TufaException e) {
            throw flaw(e.state(), start, String.valueOf(e.getMessage()));
        }
    }

    private boolean takes(int first) {
        return type.kind() == Kind.VARCHAR
                || switch (first) {
                    case '"' -> takesString;
                    case 't', 'f' -> takesBoolean;
                    case '{', '[' -> false;
                    default -> takesNumber;
                };
    }

    private void readEscaped(int start, int end, Vector out) {
        // A survey takes any string with an escape for text.
        if (!isPlainText && !rules.isDeclared()) {
            throw mismatch(start, end);
        }
        scanner.appendString(start, characters);
        unescaped.clear(Type.VARCHAR);
        characters.moveTo(unescaped);
        read(unescaped.bytes(), 0, unescaped.ends()[0], out);
    }

    private void read(byte[] text, int start, int end, Vector out) {
        if (isPlainText) {
            out.appendText(text, start, end);
        } else {
            reader.append(text, start, end, out);
        }
    }
}
