package dev.tufa.adapter.text;

import dev.tufa.exec.column.Items;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueFormatter;
import java.util.HexFormat;
import java.util.StringJoiner;

/**
 * Spells the values whose cast to text DuckDB would refuse or misread, in forms that both it and Tufa read: {@code
 * [1, 2]}, <code>{'a': 1}</code>, {@code \x00\xFF}, and intervals without plus signs.
 */
public final class PortableText {
    private static final HexFormat ESCAPED_BYTES =
            HexFormat.of().withPrefix("\\x").withUpperCase();

    private final ValueFormatter formatter;

    public PortableText(ValueFormatter formatter) {
        this.formatter = formatter;
    }

    /** Returns the text of a value that is not NULL. */
    public String of(Type type, Vector values, int row) {
        return switch (type.kind()) {
            case LIST, MAP, STRUCT -> nested(type, new Items(type).open(values, row));
            case VARBINARY -> ESCAPED_BYTES.formatHex(values.bytes(), values.starts()[row], values.ends()[row]);
            case INTERVAL -> formatter.text(type, values, row).replace("+", "");
            default -> formatter.text(type, values, row);
        };
    }

    private String nested(Type type, Items items) {
        StringJoiner text =
                type.kind() == Kind.LIST ? new StringJoiner(", ", "[", "]") : new StringJoiner(", ", "{", "}");
        for (int index = 0; index < items.size(); index++) {
            if (type.kind() == Kind.MAP) {
                Items entry = new Items(type.element()).open(items, index);
                text.add(item(entry, 0) + "=" + item(entry, 1));
            } else if (type.kind() == Kind.STRUCT) {
                text.add(quote(type.children().get(index).name()) + ": " + item(items, index));
            } else {
                text.add(item(items, index));
            }
        }
        return text.toString();
    }

    private String item(Items items, int index) {
        Type type = items.type(index);
        Vector one = new Vector(type);
        items.appendTo(index, one);
        if (one.isNull(0)) {
            return "NULL";
        }
        Kind kind = type.kind();
        return kind.isNested() || kind.isNumeric() || kind == Kind.BOOLEAN ? of(type, one, 0) : quote(of(type, one, 0));
    }

    private static String quote(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
