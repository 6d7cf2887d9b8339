package dev.tufa.adapter.json;

import dev.tufa.adapter.file.UniqueNames;
import dev.tufa.adapter.text.Evidence;
import dev.tufa.adapter.text.Notation;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the values at one place in the records have been, and so which type holds them all. Shapes add up. */
final class Shape {
    /** An object with more keys than this, over all records, is taken for a map. Records themselves may have more. */
    private static final int MAX_FIELDS = 200;

    private static final int MAX_COLUMNS = 2000;
    private static final int MAX_NAME_CHARS = 1000;

    /** With this many places in all, an object that shows another key is taken for a map too. */
    private static final int MAX_PLACES = 20_000;

    /** What lies deeper stays JSON text. */
    private static final int MAX_DEPTH = 32;

    private enum Form {
        NOTHING,
        BOOLEAN,
        NUMBER,
        STRING,
        LIST,
        OBJECT,
        MAP,
        MIXED
    }

    private final int depth;

    /** The number of shapes in the tree. */
    private final AtomicInteger places;

    private final List<Shape> children = new ArrayList<>();
    private Form form = Form.NOTHING;
    private Keys keys = new Keys();
    private @Nullable Evidence evidence;

    /** Makes the shape of whole records. */
    Shape() {
        this(0, new AtomicInteger());
    }

    private Shape(int depth, AtomicInteger places) {
        this.depth = depth;
        this.places = places;
        places.incrementAndGet();
    }

    /** Takes in the value at a position, and returns where it ends, or {@link JsonScanner#INVALID}. */
    int add(JsonScanner scanner, int at) {
        int first = scanner.peek(at);
        if (first == '{' || first == '[') {
            become(first == '{' ? Form.OBJECT : Form.LIST);
            if (form == Form.MIXED) {
                return scanner.skipValue(at);
            }
            return first == '{' ? addMembers(scanner, at) : addElements(scanner, at);
        }
        int end = scanner.skipValue(at);
        // A number at the end of the buffer may be only the start of one.
        if (end != JsonScanner.INVALID && first != 'n' && !scanner.reachedEnd()) {
            addScalar(scanner.text(), at, end, first);
        }
        return end;
    }

    private void addScalar(byte[] text, int start, int end, int first) {
        become(first == '"' ? Form.STRING : first == 't' || first == 'f' ? Form.BOOLEAN : Form.NUMBER);
        if (form == Form.STRING) {
            evidence().addString(text, start + 1, end - 1);
        } else if (form == Form.NUMBER) {
            evidence().add(text, start, end);
        }
    }

    private int addElements(JsonScanner scanner, int open) {
        int at = scanner.skipSpace(open + 1);
        while (at != JsonScanner.INVALID && scanner.peek(at) != ']') {
            at = scanner.skipToNext(element().add(scanner, at), ']');
        }
        return at == JsonScanner.INVALID ? at : at + 1;
    }

    private int addMembers(JsonScanner scanner, int open) {
        // Becoming a map on the way replaces the keys.
        Keys cursor = keys;
        int end = open + 1;
        for (int value = cursor.first(scanner, open); value != Keys.CLOSED; value = cursor.next(scanner, end)) {
            if (value == JsonScanner.INVALID) {
                return value;
            }
            boolean isNew = form == Form.OBJECT && cursor.last() == Keys.UNKNOWN;
            end = member(isNew ? addKey(cursor.lastName()) : cursor.last()).add(scanner, value);
        }
        return scanner.skipSpace(end) + 1;
    }

    /** Takes in the shape of other records. Keys that are new come last. */
    void addAll(Shape other) {
        become(other.form);
        if (form == Form.MIXED) {
            return;
        } else if (other.evidence != null) {
            evidence().addAll(other.evidence);
        }
        for (int i = 0; i < other.children.size(); i++) {
            int key = form == Form.OBJECT ? keys.find(other.keys.name(i)) : Keys.UNKNOWN;
            if (form == Form.OBJECT && key == Keys.UNKNOWN) {
                key = addKey(other.keys.name(i));
            }
            member(key).addAll(other.children.get(i));
        }
    }

    private void become(Form seen) {
        if (seen == form || seen == Form.NOTHING || (seen == Form.OBJECT && form == Form.MAP)) {
            return;
        } else if (seen == Form.MAP && form == Form.OBJECT) {
            becomeMap();
            return;
        }
        boolean isTooDeep = depth >= MAX_DEPTH && (seen == Form.LIST || seen == Form.OBJECT);
        form = form == Form.NOTHING && !isTooDeep ? seen : Form.MIXED;
        evidence = null;
        takeChildren();
    }

    /** Returns the new key's number, or else makes this a map. */
    private int addKey(String name) {
        boolean isFull =
                depth == 0 ? keys.size() >= MAX_COLUMNS : keys.size() >= MAX_FIELDS || places.get() >= MAX_PLACES;
        if (isFull || name.length() > MAX_NAME_CHARS) {
            becomeMap();
            return Keys.UNKNOWN;
        }
        children.add(new Shape(depth + 1, places));
        return keys.add(name);
    }

    private void becomeMap() {
        form = Form.MAP;
        for (Shape field : takeChildren()) {
            element().addAll(field);
        }
    }

    private List<Shape> takeChildren() {
        List<Shape> taken = List.copyOf(children);
        places.addAndGet(1 - size());
        children.clear();
        keys = new Keys();
        return taken;
    }

    private int size() {
        return 1 + children.stream().mapToInt(Shape::size).sum();
    }

    private Shape member(int key) {
        return form == Form.OBJECT ? children.get(key) : element();
    }

    /** Returns the shape of a list's elements or a map's values. */
    private Shape element() {
        if (children.isEmpty()) {
            children.add(new Shape(depth + 1, places));
        }
        return children.get(0);
    }

    private Evidence evidence() {
        if (evidence == null) {
            evidence = new Evidence(Notation.STANDARD);
        }
        return evidence;
    }

    /** Returns false if some place has the type VARCHAR, which any value fits, although more values might change that. */
    boolean isCheckable() {
        return (evidence == null || !evidence.leavesOpen(evidence.reading()))
                && children.stream().allMatch(Shape::isCheckable);
    }

    /** Whether the values are objects whose keys become fields, or columns. */
    boolean hasFields() {
        return form == Form.OBJECT && !children.isEmpty();
    }

    /** Returns the type, and notes in {@code hints} what reading needs to know besides. */
    Type type(String path, Hints hints) {
        if (form == Form.NOTHING || (form == Form.OBJECT && !hasFields())) {
            hints.unseen().add(path);
        }
        return switch (form) {
            case NOTHING, MIXED -> Type.VARCHAR;
            case BOOLEAN -> Type.BOOLEAN;
            case NUMBER, STRING -> evidence().reading().type();
            case LIST -> Type.list(elementType(path, hints));
            case MAP -> Type.map(Type.VARCHAR, elementType(path, hints));
            case OBJECT -> hasFields() ? Type.struct(fields(path, hints)) : Type.map(Type.VARCHAR, Type.VARCHAR);
        };
    }

    private Type elementType(String path, Hints hints) {
        return element().type(Hints.element(path), hints);
    }

    List<Field> fields(String path, Hints hints) {
        List<String> names = fieldNames();
        List<Field> fields = new ArrayList<>();
        for (int key = 0; key < names.size(); key++) {
            String fieldPath = Hints.field(path, names.get(key));
            if (!names.get(key).equals(keys.name(key))) {
                hints.keys().put(fieldPath, keys.name(key));
            }
            fields.add(new Field(names.get(key), children.get(key).type(fieldPath, hints)));
        }
        return fields;
    }

    /** Of keys that differ only in case the lower keeps its name, so that files agree whatever their order of keys. */
    private List<String> fieldNames() {
        List<String> sorted = IntStream.range(0, keys.size())
                .mapToObj(keys::name)
                .sorted(Comparator.reverseOrder())
                .collect(Collectors.toCollection(ArrayList::new));
        if (sorted.remove("")) {
            sorted.add(keys.find(""), ""); // It is named after its place.
        }
        List<String> unique = UniqueNames.of(sorted);
        String[] names = new String[unique.size()];
        for (int i = 0; i < names.length; i++) {
            names[keys.find(sorted.get(i))] = unique.get(i);
        }
        return List.of(names);
    }
}
