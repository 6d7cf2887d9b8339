package dev.tufa.adapter.json;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.LinkedHashMap;
import java.util.Map;

/** Converts arrays and objects. A whole value, however deep, goes into one packer in one pass. */
abstract class NestedConverter extends Converter {
    private final Packer whole = new Packer();

    NestedConverter(Type type, String path, JsonScanner scanner, Rules rules) {
        super(type, path, scanner, rules);
    }

    @Override
    final void append(int start, int end, Vector out) {
        packWhole(start, whole);
        whole.finish(out);
    }

    /** Adds the items of a value that is not inside another, and returns where it ends. */
    final int packWhole(int start, Packer packer) {
        checkOpening(start);
        checkSize(packer, start);
        return packItems(start, packer) + 1;
    }

    @Override
    final int packValue(int start, Packer packer) {
        checkOpening(start);
        checkSize(packer, start);
        if (type.kind() == Kind.STRUCT) {
            packer.addStruct();
            return packItems(start, packer) + 1;
        }
        packer.addList();
        int close = packItems(start, packer);
        packer.endList();
        return close + 1;
    }

    private void checkOpening(int start) {
        if (scanner.peek(start) != (type.kind() == Kind.LIST ? '[' : '{')) {
            throw mismatch(start);
        }
    }

    /** Short text can make a long value, as when empty objects stand for rows of many fields. */
    private static void checkSize(Packer packer, int position) {
        if (packer.size() > Records.MAX_RECORD_BYTES) {
            throw Records.tooLarge(position);
        }
    }

    /** Packs what lies between two brackets, and returns where the second is. */
    abstract int packItems(int open, Packer packer);

    static final class ToList extends NestedConverter {
        private final Converter elements;

        ToList(Type type, String path, JsonScanner scanner, Rules rules) {
            super(type, path, scanner, rules);
            elements = of(type.child(0), Hints.element(path), scanner, rules);
        }

        @Override
        int packItems(int open, Packer packer) {
            int at = scanner.skipSpace(open + 1);
            while (scanner.peek(at) != ']') {
                checkSize(packer, at);
                at = scanner.skipToNext(elements.pack(at, packer), ']');
            }
            return at;
        }
    }

    static final class ToStruct extends NestedConverter {
        private final Members members;
        private final Converter[] fields;
        private final int[] spans;

        /** Once false it stays so: going back at every level for every value would take exponential time. */
        private boolean expectsOrder = true;

        ToStruct(Type type, String path, JsonScanner scanner, Rules rules) {
            super(type, path, scanner, rules);
            members = new Members(type.children(), path, scanner, rules);
            fields = type.children().stream()
                    .map(field -> of(field.type(), Hints.field(path, field.name()), scanner, rules))
                    .toArray(Converter[]::new);
            spans = new int[2 * fields.length];
        }

        @Override
        int packItems(int open, Packer packer) {
            return expectsOrder ? packInOrder(open, packer) : packInAnyOrder(open, packer);
        }

        private int packInOrder(int open, Packer packer) {
            int size = packer.size();
            int next = 0;
            int end = open + 1;
            for (int value = members.first(open); value != Keys.CLOSED; value = members.next(end)) {
                int field = members.field(valid(value));
                if (field != next && (field < next || !areNullable(next, field))) {
                    expectsOrder = false;
                    packer.truncate(size);
                    return packInAnyOrder(open, packer);
                }
                packNulls(next, field, open, packer);
                end = fields[field].pack(value, packer);
                next = field + 1;
            }
            packNulls(next, fields.length, open, packer);
            return scanner.skipSpace(end);
        }

        private boolean areNullable(int from, int to) {
            for (int field = from; field < to; field++) {
                if (!fields[field].type.nullable()) {
                    return false;
                }
            }
            return true;
        }

        private void packNulls(int from, int to, int open, Packer packer) {
            for (int field = from; field < to; field++) {
                fields[field].packNull(open, packer);
            }
        }

        private int packInAnyOrder(int open, Packer packer) {
            int end = valid(members.locate(open, spans, 0));
            for (int field = 0; field < fields.length; field++) {
                if (spans[2 * field + 1] == 0) {
                    fields[field].packNull(open, packer);
                } else {
                    fields[field].pack(spans[2 * field], packer);
                }
            }
            return end - 1;
        }
    }

    static final class ToMap extends NestedConverter {
        /** About what it takes to remember a key. */
        private static final int ENTRY_BYTES = 100;

        private final ScalarConverter keys;
        private final Converter values;

        ToMap(Type type, String path, JsonScanner scanner, Rules rules) {
            super(type, path, scanner, rules);
            keys = new ScalarConverter(type.child(0), path, scanner, rules);
            values = of(type.child(1), Hints.element(path), scanner, rules);
        }

        @Override
        int packItems(int open, Packer packer) {
            valid(scanner.skipValue(open));
            Map<Object, Integer> members = new LinkedHashMap<>();
            int at = scanner.skipSpace(open + 1);
            while (scanner.peek(at) != '}') {
                Object key = requireNonNull(
                        keys.convertOne(at, scanner.skipString(at)).at(0));
                if (members.put(key, at) != null) {
                    rules.checkRepeatAllowed(at, scanner.string(at));
                } else if (members.size() > Records.MAX_RECORD_BYTES / ENTRY_BYTES) {
                    throw Records.tooLarge(at);
                }
                at = scanner.skipToNext(scanner.skipValue(scanner.skipKey(at)), '}');
            }
            for (int member : members.values()) {
                packer.addStruct();
                keys.pack(member, packer);
                values.pack(scanner.skipKey(member), packer);
            }
            return at;
        }
    }
}
