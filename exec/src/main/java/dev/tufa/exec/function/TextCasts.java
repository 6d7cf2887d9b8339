package dev.tufa.exec.function;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Utf8;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.ValueParser;
import dev.tufa.exec.value.Zone;

/** Casts to and from text. */
final class TextCasts {
    private TextCasts() {}

    static Kernel fromText(Type to, Zone zone) {
        ValueParser parser = new ValueParser(to, zone);
        return (in, count, out) -> {
            Vector text = in[0];
            int[] starts = text.starts();
            int[] ends = text.ends();
            out.clear(to);
            for (int i = 0; i < count; i++) {
                if (text.isNull(i)) {
                    out.appendNull();
                } else {
                    parser.append(text.bytes(), starts[i], ends[i], out);
                }
            }
        };
    }

    /** Returns a kernel for which text that is too long is an error if {@code storing}, and is cut otherwise. */
    static Kernel toText(Type from, Type to, boolean storing, Zone zone) {
        ValueFormatter formatter = new ValueFormatter(zone);
        return (in, count, out) -> {
            if (from.kind() == Kind.VARCHAR) {
                TextSlicer.lend(in[0], to, out);
            } else {
                format(in[0], from, formatter, to, out);
            }
            out.addNulls(in[0]);
            if (to.precision() > 0) {
                cut(out, to, storing);
            }
        };
    }

    private static void format(Vector values, Type from, ValueFormatter formatter, Type to, Vector out) {
        out.clear(to);
        for (int i = 0; i < values.count(); i++) {
            if (from.kind().isBytes()) {
                out.appendPhysical(values.isNull(i) ? "" : formatter.text(from, values, i));
            } else {
                int length = values.isNull(i) ? 0 : formatter.format(from, values.high(i), values.words()[i]);
                out.appendText(formatter.bytes(), 0, length);
            }
        }
    }

    private static void cut(Vector text, Type to, boolean storing) {
        int[] starts = text.starts();
        int[] ends = text.ends();
        for (int i = 0; i < text.count(); i++) {
            ends[i] = storing && !text.isNull(i)
                    ? Utf8.fit(text.bytes(), starts[i], ends[i], to)
                    : Utf8.skip(text.bytes(), starts[i], ends[i], to.precision());
        }
    }
}
