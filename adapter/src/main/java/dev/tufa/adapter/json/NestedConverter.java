package dev.tufa.adapter.json;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.column.Packer;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.json.JsonScanner;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Converts arrays and objects, by converting their items one at a time and packing them. */
abstract class NestedConverter extends Converter {
    /** What an item takes beside its own bytes, at most. */
    private static final int ITEM_BYTES = 17;

    final Packer packer = new Packer();
    private final Vector item = new Vector();
    private long packedBytes;

    NestedConverter(Type type, String path, JsonScanner scanner, Rules rules) {
        super(type, path, scanner, rules);
    }

    @Override
    final void convert(int start, int end, Vector out) {
        if (scanner.peek(start) != (type.kind() == Kind.LIST ? '[' : '{')) {
            throw mismatch(start, end);
        }
        packedBytes = 0;
        packItems(start);
        packer.finish(out);
    }

    abstract void packItems(int open);

    /** Returns the item, which lasts until the next is converted. */
    final Vector convertItem(Converter converter, int start, int end) {
        item.clear(converter.type);
        converter.append(start, end, item);
        return item;
    }

    final void pack(Converter converter, int start, int end) {
        packer.add(convertItem(converter, start, end), 0);
        // Short text can make a long value, as when empty objects stand for rows of many fields.
        packedBytes += ITEM_BYTES + (item.type().kind().isBytes() ? item.ends()[0] : 0);
        if (packedBytes > Records.MAX_RECORD_BYTES) {
            throw Records.tooLarge(start);
        }
    }

    static final class ToList extends NestedConverter {
        private final Converter elements;

        ToList(Type type, String path, JsonScanner scanner, Rules rules) {
            super(type, path, scanner, rules);
            elements = of(type.child(0), Hints.element(path), scanner, rules);
        }

        @Override
        void packItems(int open) {
            int at = scanner.skipSpace(open + 1);
            while (scanner.peek(at) != ']') {
                int end = scanner.skipValue(at);
                pack(elements, at, end);
                at = scanner.skipToNext(end, ']');
            }
        }
    }

    static final class ToStruct extends NestedConverter {
        private final Members members;
        private final Converter[] fields;
        private final int[] spans;

        ToStruct(Type type, String path, JsonScanner scanner, Rules rules) {
            super(type, path, scanner, rules);
            members = new Members(type.children(), path, scanner, rules);
            fields = type.children().stream()
                    .map(field -> of(field.type(), Hints.field(path, field.name()), scanner, rules))
                    .toArray(Converter[]::new);
            spans = new int[2 * fields.length];
        }

        @Override
        void packItems(int open) {
            members.locate(open, spans, 0);
            for (int field = 0; field < fields.length; field++) {
                pack(fields[field], Math.max(open, spans[2 * field]), spans[2 * field + 1]);
            }
        }
    }

    static final class ToMap extends NestedConverter {
        private final Converter keys;
        private final Converter values;

        ToMap(Type type, String path, JsonScanner scanner, Rules rules) {
            super(type, path, scanner, rules);
            keys = new ScalarConverter(type.child(0), path, scanner, rules);
            values = of(type.child(1), Hints.element(path), scanner, rules);
        }

        @Override
        void packItems(int open) {
            for (int member : distinctMembers(open)) {
                int value = scanner.skipKey(member);
                packer.addStruct();
                pack(keys, member, scanner.skipString(member));
                pack(values, value, scanner.skipValue(value));
            }
        }

        private Collection<Integer> distinctMembers(int open) {
            Map<Object, Integer> members = new LinkedHashMap<>();
            int at = scanner.skipSpace(open + 1);
            while (scanner.peek(at) != '}') {
                Object key = requireNonNull(convertItem(keys, at, scanner.skipString(at)).at(0));
                if (members.put(key, at) != null) {
                    rules.checkRepeatAllowed(at, scanner.string(at));
                } else if (members.size() > Records.MAX_RECORD_BYTES / 100) {
                    throw Records.tooLarge(at);
                }
                at = scanner.skipToNext(scanner.skipValue(scanner.skipKey(at)), '}');
            }
            return members.values();
        }
    }
}
