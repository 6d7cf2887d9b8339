package dev.tufa.adapter.csv;

import dev.tufa.adapter.text.PortableText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.format.TimeFormat;
import dev.tufa.exec.registry.TextBuffer;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Dates;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.Zone;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Writes the values of one column, most of them as a cast to text spells them. */
final class CellWriter {
    private final Type type;
    private final boolean alwaysQuoted;
    private final boolean plain;
    private final boolean decimalComma;
    private final @Nullable TimeFormat format;
    private final Zone zone;
    private final ValueFormatter formatter;
    private final PortableText portable;
    private final TextBuffer formatted = new TextBuffer();
    private final Vector printed = new Vector(Type.VARCHAR);
    private Vector values = new Vector();

    CellWriter(Type type, WritingStyle style, boolean alwaysQuoted, ZoneId zoneId) {
        this.type = type;
        this.alwaysQuoted = alwaysQuoted;
        this.format = style.notation().formatOf(type.kind());
        this.plain = !alwaysQuoted
                && !style.mayQuoteAnyValue()
                && format == null
                && (type.kind().isNumeric() || type.kind().isDatetime());
        this.decimalComma = type.kind().isNumeric() && style.notation().decimalMark() == ',';
        this.zone = new Zone(zoneId);
        this.formatter = new ValueFormatter(zone);
        this.portable = new PortableText(formatter);
    }

    /** Moves on to the values of another batch. */
    void use(Vector batchValues) {
        values = batchValues;
    }

    boolean isNull(int row) {
        return values.isNull(row);
    }

    void write(int row, Lines out) {
        if (values.isNull(row)) {
            out.putNull();
        } else if (plain) {
            out.putPlain(formatter.bytes(), 0, formatter.format(type, values.high(row), values.words()[row]));
        } else if (type.kind() == Kind.VARCHAR) {
            out.putText(values.bytes(), values.starts()[row], values.ends()[row], alwaysQuoted);
        } else if (type.kind().isBytes() || type.kind() == Kind.INTERVAL) {
            byte[] text = portable.of(type, values, row).getBytes(StandardCharsets.UTF_8);
            out.putText(text, 0, text.length, alwaysQuoted);
        } else if (format != null) {
            writeFormatted(format, values.words()[row], out);
        } else {
            writeWord(row, out);
        }
    }

    private void writeFormatted(TimeFormat timeFormat, long word, Lines out) {

        long local = type.kind() == Kind.DATE ? word * Dates.MICROS_PER_DAY : word;
        timeFormat.print(type.kind() == Kind.TIMESTAMP_TZ ? zone.toLocal(word) : local, formatted);
        printed.clear(Type.VARCHAR);
        formatted.moveTo(printed);
        out.put(printed.bytes(), printed.starts()[0], printed.ends()[0], alwaysQuoted);
    }

    private void writeWord(int row, Lines out) {
        int length = formatter.format(type, values.high(row), values.words()[row]);
        byte[] text = formatter.bytes();
        for (int at = 0; decimalComma && at < length; at++) {
            text[at] = text[at] == '.' ? (byte) ',' : text[at];
        }
        out.put(text, 0, length, alwaysQuoted);
    }
}
