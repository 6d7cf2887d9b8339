package dev.tufa.exec.value;

import com.google.common.base.CharMatcher;
import dev.tufa.exec.column.Items;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.HeapSizes;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;

/** Prints arrays and rows as PostgreSQL does, and maps as DuckDB does. */
final class NestedText {
    private static final CharMatcher SPECIAL_IN_ARRAY = CharMatcher.anyOf("{},\"\\ \t\n\r\f\013");
    private static final CharMatcher SPECIAL_IN_ROW = CharMatcher.anyOf("(),\"\\ \t\n\r\f\013");
    private static final CharMatcher SPECIAL_IN_MAP = CharMatcher.anyOf("{}[](),=:'\"");

    /** Prints an item that is not NULL. */
    interface Printer {
        String text(Type type, Vector values, int row);
    }

    private final Printer printer;

    private NestedText(Printer printer) {
        this.printer = printer;
    }

    static String print(Type type, Vector values, int row, Printer printer) {
        return new NestedText(printer).print(type, values, row);
    }

    private String print(Type type, Vector values, int row) {
        Items items = new Items(type).open(values, row);
        Kind kind = type.kind();
        StringBuilder text = new StringBuilder(kind == Kind.STRUCT ? "(" : "{");
        Vector one = new Vector();
        for (int i = 0; i < items.size(); i++) {
            text.append(i == 0 ? "" : kind == Kind.MAP ? ", " : ",");
            if (kind == Kind.MAP) {
                Items entry = new Items(type.element()).open(items, i);
                text.append(inMap(load(entry, 0, one))).append('=').append(inMap(load(entry, 1, one)));
            } else {
                text.append(kind == Kind.LIST ? inArray(load(items, i, one)) : inRow(load(items, i, one)));
            }
            // Quoting doubles the backslashes at each level.
            HeapSizes.checkArray("the text of an array, map or row value", text.length());
        }
        return text.append(kind == Kind.STRUCT ? ')' : '}').toString();
    }

    private static Vector load(Items items, int item, Vector one) {
        one.clear(items.type(item));
        items.appendTo(item, one);
        return one;
    }

    private String inArray(Vector one) {
        if (one.isNull(0)) {
            return "NULL";
        }
        String text = brief(one);
        boolean plain = !text.isEmpty() && !text.equalsIgnoreCase("null") && SPECIAL_IN_ARRAY.matchesNoneOf(text);
        return plain || one.type().kind() == Kind.LIST ? text : quote(text, "\"", "\\\"");
    }

    private String inRow(Vector one) {
        if (one.isNull(0)) {
            return "";
        }
        String text = brief(one);
        return !text.isEmpty() && SPECIAL_IN_ROW.matchesNoneOf(text) ? text : quote(text, "\"", "\"\"");
    }

    private String inMap(Vector one) {
        if (one.isNull(0)) {
            return "NULL";
        }
        String text = printer.text(one.type(), one, 0);
        boolean plain = !text.isEmpty()
                && !text.equalsIgnoreCase("null")
                && text.strip().equals(text)
                && SPECIAL_IN_MAP.matchesNoneOf(text)
                && text.indexOf('\\') < 0;
        return plain || one.type().kind().isNested() ? text : quote(text, "'", "\\'");
    }

    /** Inside an array or a row, a boolean is one letter. */
    private String brief(Vector one) {
        String text = printer.text(one.type(), one, 0);
        return one.type().kind() == Kind.BOOLEAN ? text.substring(0, 1) : text;
    }

    private static String quote(String text, String mark, String escapedMark) {
        return mark + text.replace("\\", "\\\\").replace(mark, escapedMark) + mark;
    }
}
