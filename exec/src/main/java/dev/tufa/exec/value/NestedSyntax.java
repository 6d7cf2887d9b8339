package dev.tufa.exec.value;

import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/**
 * Reads PostgreSQL's arrays and rows, {@code {1,NULL,"a b"}} and {@code (1,,"a b")}, and DuckDB's lists, maps and
 * structs, {@code [1, 'a']}, {@code {a=1, b=2}} and {@code {'a': 1, 'b': 2}}.
 */
public final class NestedSyntax {
    /** Reads the text of an element or a field. */
    public interface Part {
        void append(byte[] bytes, int start, int end, Vector out);
    }

    private final Type type;
    private final Part[] parsers;
    private final Vector item = new Vector();
    private final Packer packer = new Packer();
    private final ByteArrayOutputStream token = new ByteArrayOutputStream();
    private byte[] text = {};
    private int start;
    private int at;
    private int end;
    private char closer;

    public NestedSyntax(Type type, Function<Type, Part> partOfType) {
        this.type = type;
        this.parsers = type.children().stream()
                .map(child -> partOfType.apply(child.type()))
                .toArray(Part[]::new);
    }

    public void append(byte[] bytes, int from, int to, Vector out) {
        text = bytes;
        start = from;
        at = from;
        end = to;
        packer.clear();
        skipSpaces();
        if (type.kind() == Kind.STRUCT && take('{')) {
            readNamedFields();
        } else if (type.kind() == Kind.STRUCT) {
            readFields();
        } else {
            readElements();
        }
        skipSpaces();
        require(at == end);
        packer.finish(out);
        if (type.kind() == Kind.MAP) {
            MapKeys.check(out, out.count() - 1);
        }
    }

    private void readFields() {
        closer = ')';
        require(take('('));
        for (int field = 0; field < parsers.length; field++) {
            require(field == 0 || take(','));
            boolean quoted = readToken(',', false);
            addToken(field, !quoted && token.size() == 0);
        }
        require(take(')'));
    }

    /** Reads the fields in their order, each after its name. */
    private void readNamedFields() {
        closer = '}';
        for (int field = 0; field < parsers.length; field++) {
            require(field == 0 || take(','));
            skipSpaces();
            readToken(':', true);
            require(take(':')
                    && token.toString(StandardCharsets.UTF_8)
                            .equalsIgnoreCase(type.children().get(field).name()));
            readElement(field, ',');
        }
        require(take('}'));
    }

    private void readElements() {
        closer = type.kind() == Kind.LIST && take('[') ? ']' : '}';
        require(closer == ']' || take('{'));
        skipSpaces();
        if (take(closer)) {
            return;
        }
        do {
            if (type.kind() == Kind.MAP) {
                packer.addStruct();
                readElement(0, '=');
                require(take('='));
            }
            readElement(parsers.length - 1, ',');
        } while (take(','));
        require(take(closer));
    }

    private void readElement(int child, char separator) {
        skipSpaces();
        boolean quoted = true;
        if (type.child(child).kind().isNested() && at < end && "{[(".indexOf(text[at]) >= 0) {
            readBracketed();
        } else {
            require(at < end && text[at] != '{');
            quoted = readToken(separator, true);
            require(quoted || token.size() > 0);
        }
        skipSpaces();
        addToken(child, !quoted && token.toString(StandardCharsets.UTF_8).equalsIgnoreCase("null"));
    }

    /** Copies a nested value as it is, up to the bracket that closes it. */
    private void readBracketed() {
        int first = at;
        byte opener = text[at];
        int ending = opener == '(' ? ')' : opener + 2;
        int depth = 0;
        byte quote = 0;
        do {
            require(at < end);
            byte unit = text[at++];
            if (unit == '\\') {
                at++;
            } else if (quote != 0) {
                quote = unit == quote ? 0 : quote;
            } else if (isQuote(unit)) {
                quote = unit;
            } else if (unit == opener || unit == ending) {
                depth += unit == opener ? 1 : -1;
            }
        } while (depth > 0);
        token.reset();
        token.write(text, first, at - first);
    }

    /** Reads up to the separator or the closer, and returns whether any of that was quoted or escaped. */
    private boolean readToken(char separator, boolean trim) {
        token.reset();
        boolean quoted = false;
        while (at < end && text[at] != separator && text[at] != closer) {
            int from = at;
            byte unit = text[at++];
            if (unit == '"' || (isQuote(unit) && token.size() == 0)) {
                readQuoted(unit);
                quoted = true;
            } else if (unit == '\\') {
                token.write(next());
                quoted = true;
            } else if (trim && Cursor.isSpace(unit)) {
                skipSpaces();
                boolean trailing = at < end && (text[at] == separator || text[at] == closer);
                token.write(text, from, trailing ? 0 : at - from);
            } else {
                token.write(unit);
            }
        }
        return quoted;
    }

    private void readQuoted(byte quote) {
        for (byte unit = next(); unit != quote || take((char) quote); unit = next()) {
            token.write(unit == '\\' ? next() : unit);
        }
    }

    /** Only DuckDB's forms quote with apostrophes. */
    private boolean isQuote(byte unit) {
        return unit == '"' || (unit == '\'' && (closer == ']' || (closer == '}' && type.kind() != Kind.LIST)));
    }

    private void addToken(int child, boolean isNull) {
        if (isNull) {
            packer.addNull();
            return;
        }
        item.clear(type.child(child));
        parsers[child].append(token.toByteArray(), 0, token.size(), item);
        packer.add(item, 0);
    }

    private byte next() {
        require(at < end);
        return text[at++];
    }

    private boolean take(char expected) {
        boolean found = at < end && text[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    private void skipSpaces() {
        while (at < end && Cursor.isSpace(text[at])) {
            at++;
        }
    }

    private void require(boolean wellFormed) {
        if (!wellFormed) {
            String example = switch (type.kind()) {
                case LIST -> "elements in braces, as in {1,2}";
                case MAP -> "entries in braces, as in {a=1, b=2}";
                default -> "each field in parentheses, as in (1,a)";
            };
            throw BinarySyntax.malformed(type, text, start, end, example);
        }
    }
}
