package dev.tufa.adapter.json;

import dev.tufa.adapter.text.Notation;
import dev.tufa.adapter.text.Reading;
import dev.tufa.adapter.text.Spelling;
import dev.tufa.adapter.text.ValueReader;
import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Arrays;

/** Converts to any type that is not nested. As text, a string is its characters and any other value is its JSON. */
final class ScalarConverter extends Converter {
    private final boolean isPlainText;
    private final boolean isWord;

    /** Which first bytes a value of the type may have. */
    private final boolean[] takes = new boolean[128];

    private final ValueReader reader;
    private final TextBuffer characters = new TextBuffer();
    private final Vector unescaped = new Vector(Type.VARCHAR);
    private final Vector item = new Vector();

    ScalarConverter(Type type, String path, JsonScanner scanner, Rules rules) {
        super(type, path, scanner, rules);
        Kind kind = type.kind();
        isPlainText = kind == Kind.VARCHAR && type.precision() == 0;
        isWord = !kind.isBytes();
        // A DOUBLE that the user did not ask for may have come from another file, and must not round this one's
        // numbers.
        boolean declared = !rules.isGuess() && (rules.isDeclared() || !kind.isFloating());
        reader = new ValueReader(new Reading(type, Spelling.PLAIN, declared), Notation.STANDARD, rules.zone());
        Arrays.fill(takes, kind == Kind.VARCHAR);
        takeIf(rules.isDeclared() || !(kind.isNumeric() || kind == Kind.BOOLEAN), "\"");
        takeIf(kind.isNumeric() || (kind == Kind.BOOLEAN && rules.isDeclared()), "-0123456789NI");
        takeIf(kind == Kind.BOOLEAN, "tf");
    }

    private void takeIf(boolean condition, String firstBytes) {
        firstBytes.chars().forEach(first -> takes[first] |= condition);
    }

    @Override
    void convert(ValueSpans values, int column, int count, Vector out) {
        boolean done =
                isPlainText ? lendText(values, column, count, out) : isWord && readWords(values, column, count, out);
        if (!done || (!type.nullable() && out.nulls() != null)) {
            super.convert(values, column, count, out);
        }
    }

    /** Points into the buffer, or returns false if a string has to be unescaped. */
    private boolean lendText(ValueSpans values, int column, int count, Vector out) {
        byte[] text = scanner.text();
        int[] spans = values.spans;
        out.resetSpans(type.withNullable(true), count, text);
        int[] starts = out.starts();
        int[] ends = out.ends();
        for (int row = 0, slot = 2 * column; row < count; row++, slot += values.stride) {
            int start = spans[slot];
            int end = spans[slot + 1];
            if (end == 0 || text[start] == 'n') {
                out.writableNulls()[row] = true;
                end = start;
            } else if (text[start] == '"') {
                if (scanner.hasEscape(start, end)) {
                    return false;
                }
                start++;
                end--;
            }
            starts[row] = start;
            ends[row] = end;
        }
        return true;
    }

    /** Returns false at any value that needs more than its one word, or is an error. */
    private boolean readWords(ValueSpans values, int column, int count, Vector out) {
        byte[] text = scanner.text();
        int[] spans = values.spans;
        long[] words = out.resetWords(type.withNullable(true), count);
        for (int row = 0, slot = 2 * column; row < count; row++, slot += values.stride) {
            int start = spans[slot];
            int end = spans[slot + 1];
            if (end == 0 || text[start] == 'n') {
                out.writableNulls()[row] = true;
                words[row] = 0;
            } else if (isSimple(start, end)) {
                words[row] = word(start, end);
                if (!Int128.fitsWord(reader.high(), words[row])) {
                    return false;
                }
            } else {
                return false;
            }
        }
        out.measureRange();
        return true;
    }

    private boolean isSimple(int start, int end) {
        int first = scanner.text()[start];
        return takes[first] && (first != '"' || !scanner.hasEscape(start, end));
    }

    private int quotes(int start) {
        return scanner.text()[start] == '"' ? 1 : 0;
    }

    private long word(int start, int end) {
        int quotes = quotes(start);
        try {
            return reader.word(scanner.text(), start + quotes, end - quotes);
        } catch (TufaException e) {
            throw flaw(e.state(), start, String.valueOf(e.getMessage()));
        }
    }

    @Override
    int packValue(int start, Packer packer) {
        int end = valid(scanner.skipValue(start));
        if (isPlainText && scanner.text()[start] == '"' && !scanner.hasEscape(start, end)) {
            packer.addTextWithoutZeros(scanner.text(), start + 1, end - 1);
        } else if (isWord && isSimple(start, end)) {
            long word = word(start, end);
            packer.addWord(type.kind(), reader.high(), word);
        } else {
            packer.add(convertOne(start, end), 0);
        }
        return end;
    }

    /** Returns a vector of one value, which lasts until the next call. */
    Vector convertOne(int start, int end) {
        item.clear(type);
        append(start, end, item);
        return item;
    }

    @Override
    void append(int start, int end, Vector out) {
        try {
            if (isSimple(start, end)) {
                read(scanner.text(), start + quotes(start), end - quotes(start), out);
            } else if (takes[scanner.text()[start]] && (isPlainText || rules.isDeclared())) {
                scanner.appendString(start, characters);
                unescaped.clear(Type.VARCHAR);
                characters.moveTo(unescaped);
                read(unescaped.bytes(), 0, unescaped.ends()[0], out);
            } else {
                throw mismatch(start);
            }
        } catch (TufaException e) {
            throw flaw(e.state(), start, String.valueOf(e.getMessage()));
        }
    }

    private void read(byte[] text, int start, int end, Vector out) {
        if (isPlainText) {
            out.appendText(text, start, end);
        } else {
            reader.append(text, start, end, out);
        }
    }
}
