package dev.tufa.adapter.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import dev.tufa.adapter.file.UniqueNames;
import dev.tufa.adapter.text.PortableText;
import dev.tufa.exec.column.Items;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueFormatter;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the values of one type as JSON. What JSON has no form for becomes a string that COPY reads back. */
final class ValueWriter {
    private final Type type;
    private final JsonGenerator json;
    private final ValueFormatter formatter;
    private final PortableText portable;
    private final char[] digits = new char[Type.MAX_PRECISION + 3];
    private final @Nullable Nested nested;

    ValueWriter(Type type, JsonGenerator json, ValueFormatter formatter) {
        this.type = type;
        this.json = json;
        this.formatter = formatter;
        this.portable = new PortableText(formatter);
        this.nested = type.kind().isNested() ? new Nested() : null;
    }

    void write(Vector values, int row) throws IOException {
        if (values.isNull(row)) {
            json.writeNull();
        } else if (nested != null) {
            nested.write(values, row);
        } else if (type.kind() == Kind.VARCHAR) {
            int start = values.starts()[row];
            json.writeUTF8String(values.bytes(), start, values.ends()[row] - start);
        } else if (type.kind().isBytes() || type.kind() == Kind.INTERVAL) {
            json.writeString(portable.of(type, values, row));
        } else {
            writeWord(values.high(row), values.words()[row]);
        }
    }

    private void writeWord(long high, long word) throws IOException {
        switch (type.kind()) {
            case BOOLEAN -> json.writeBoolean(word != 0);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> json.writeNumber(word);
            case REAL -> json.writeNumber((float) Double.longBitsToDouble(word));
            case DOUBLE -> json.writeNumber(Double.longBitsToDouble(word));
            case DECIMAL -> writeDecimal(formatter.format(type, high, word));
            case TIMESTAMP_TZ -> writeInstant(formatter.format(type, high, word));
            default -> json.writeRawUTF8String(formatter.bytes(), 0, formatter.format(type, high, word));
        }
    }

    private void writeDecimal(int length) throws IOException {
        for (int i = 0; i < length; i++) {
            digits[i] = (char) formatter.bytes()[i];
        }
        json.writeNumber(digits, 0, length);
    }

    /**
     * RFC 3339 wants a T before the time, and the minutes of an offset. A timestamp without a zone keeps its space,
     * without which DuckDB takes one that has a fraction for text.
     */
    private void writeInstant(int length) throws IOException {
        byte[] text = formatter.bytes();
        text[Bytes.indexOf(text, (byte) ' ')] = 'T';
        int end = length;
        if (text[end - 3] == '+' || text[end - 3] == '-') {
            text[end++] = ':';
            text[end++] = '0';
            text[end++] = '0';
        }
        json.writeRawUTF8String(text, 0, end);
    }

    /** Writes objects: the rows of a file, or structs. */
    static final class Members {
        private final JsonGenerator json;
        private final SerializedString[] keys;
        private final ValueWriter[] writers;

        Members(List<Field> fields, JsonGenerator json, ValueFormatter formatter) {
            this.json = json;
            this.keys = UniqueNames.of(Lists.transform(fields, Field::name)).stream()
                    .map(SerializedString::new)
                    .toArray(SerializedString[]::new);
            this.writers = fields.stream()
                    .map(field -> new ValueWriter(field.type(), json, formatter))
                    .toArray(ValueWriter[]::new);
        }

        void write(Vector[] fields, int row) throws IOException {
            json.writeStartObject();
            for (int field = 0; field < fields.length; field++) {
                json.writeFieldName(keys[field]);
                writers[field].write(fields[field], row);
            }
            json.writeEndObject();
        }
    }

    /** Takes a list, map or struct apart into a vector for each child, and writes those. */
    private final class Nested {
        private final Items items = new Items(type);
        private final Items entry = type.kind() == Kind.MAP ? new Items(type.element()) : items;
        private final Vector[] children = Vector.array(type.children().size());
        private final Members members = new Members(type.children(), json, formatter);

        void write(Vector values, int row) throws IOException {
            items.open(values, row);
            if (type.kind() == Kind.STRUCT) {
                members.write(unpack(items), 0);
            } else if (type.kind() == Kind.MAP) {
                writeMap();
            } else {
                writeList();
            }
        }

        private void writeList() throws IOException {
            json.writeStartArray();
            for (int item = 0; item < items.size(); item++) {
                children[0].clear(type.child(0));
                items.appendTo(item, children[0]);
                members.writers[0].write(children[0], 0);
            }
            json.writeEndArray();
        }

        private void writeMap() throws IOException {
            json.writeStartObject();
            for (int item = 0; item < items.size(); item++) {
                unpack(entry.open(items, item));
                json.writeFieldName(portable.of(type.child(0), children[0], 0));
                members.writers[1].write(children[1], 0);
            }
            json.writeEndObject();
        }

        private Vector[] unpack(Items fields) {
            for (int field = 0; field < children.length; field++) {
                children[field].clear(type.child(field));
                fields.appendTo(field, children[field]);
            }
            return children;
        }
    }
}
