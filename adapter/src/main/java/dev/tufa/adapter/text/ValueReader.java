package dev.tufa.adapter.text;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.BinarySyntax;
import dev.tufa.exec.value.NestedSyntax;
import dev.tufa.exec.value.Ranges;
import dev.tufa.exec.value.Utf8;
import dev.tufa.exec.value.ValueParser;
import dev.tufa.exec.value.Zone;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Reads text as the values of one column, exactly: it throws rather than round, cut or guess. Not thread-safe. */
public final class ValueReader {
    private enum Shortcut {
        NONE,
        EXACT,
        DOUBLE,
        DATE,
        TIMESTAMP
    }

    private final Reading reading;
    private final Type type;
    private final long min;
    private final long max;
    private final TextScan text = new TextScan();
    private final ValueParser parser;
    private final @Nullable NestedSyntax nested;
    private final ShortValues shortValues;
    private final NumberReader numbers;
    private final TimeReader times;
    private final Shortcut shortcut;
    private long high;

    /** Makes a reader for which an instant without an offset is in {@code zoneId}. */
    public ValueReader(Reading reading, Notation notation, ZoneId zoneId) {
        Zone zone = new Zone(zoneId);
        this.reading = reading;
        this.type = reading.type();
        this.min = Ranges.min(type);
        this.max = Ranges.max(type);
        this.parser = new ValueParser(type, zone);
        this.nested = type.kind().isNested()
                ? new NestedSyntax(
                        type, part -> new ValueReader(partOf(reading, part), Notation.STANDARD, zoneId)::append)
                : null;
        this.shortValues = new ShortValues(NumberReader.decimalMark(reading));
        this.numbers = new NumberReader(reading, notation, parser);
        this.times = new TimeReader(reading, notation, zone, parser);
        this.shortcut = reading.spelling() == Spelling.AMBIGUOUS || times.hasFormat() ? Shortcut.NONE : shortcut(type);
    }

    private static Reading partOf(Reading whole, Type part) {
        boolean escaped =
                whole.spelling() == Spelling.HEX_ESCAPES && part.kind().isBytes();
        return new Reading(part, escaped ? Spelling.HEX_ESCAPES : Spelling.PLAIN, true);
    }

    private static Shortcut shortcut(Type type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> Shortcut.EXACT;
            case DOUBLE -> Shortcut.DOUBLE;
            case DATE -> Shortcut.DATE;
            case TIMESTAMP -> Shortcut.TIMESTAMP;
            default -> Shortcut.NONE;
        };
    }

    /** Reads a value of any type onto the end of {@code out}. */
    public void append(byte[] bytes, int start, int end, Vector out) {
        if (type.kind() == Kind.VARCHAR) {
            checkText(bytes, start, end);
            out.appendText(bytes, start, end);
        } else if (nested != null) {
            nested.append(bytes, start, end, out);
        } else if (type.kind() == Kind.VARBINARY && hasHexEscapes(bytes, start, end)) {
            byte[] value = BinarySyntax.withHexEscapes(bytes, start, end);
            out.appendText(value, 0, value.length);
        } else if (type.kind().isBytes()) {
            parser.append(bytes, start, end, out);
        } else {
            long word = word(bytes, start, end);
            out.appendWide(high, word);
        }
    }

    private boolean hasHexEscapes(byte[] bytes, int start, int end) {
        return reading.spelling() == Spelling.HEX_ESCAPES || BinarySyntax.hasInnerHexEscape(bytes, start, end);
    }

    /** Throws unless the text is, as it stands, a value of this column of text. */
    public void checkText(byte[] bytes, int start, int end) {
        boolean unexpected = reading.spelling() == Spelling.EMPTY && !reading.declared();
        if (unexpected || Utf8.fit(bytes, start, end, type) != end) {
            throw new TufaException(
                    SqlState.STRING_TOO_LONG,
                    "value %s does not fit type %s; use a wider type"
                            .formatted(Utf8.quote(bytes, start, end), type.sqlName()));
        }
    }

    /** Reads a value of a fixed-width type and returns its word; see {@link #high}. */
    public long word(byte[] bytes, int start, int end) {
        long word = switch (shortcut) {
            case NONE -> ShortValues.DECLINED;
            case EXACT -> shortValues.decimal(bytes, start, end, type.scale());
            case DOUBLE -> shortValues.floating(bytes, start, end);
            case DATE -> ShortValues.date(bytes, start, end);
            case TIMESTAMP -> ShortValues.timestamp(bytes, start, end);
        };
        if (word == ShortValues.DECLINED || word < min || word > max) {
            return anySpelling(bytes, start, end);
        }
        high = word >> 63;
        return word;
    }

    /** Returns the high word of the last value. */
    public long high() {
        return high;
    }

    private long anySpelling(byte[] bytes, int start, int end) {
        text.open(bytes, start, end);
        long word;
        if (type.kind().isDatetime() || type.kind() == Kind.TIME) {
            word = times.word(text);
        } else if (type.kind() == Kind.BOOLEAN && !reading.declared()) {
            word = text.truth();
            if (word < 0) {
                throw misfit(text, type);
            }
        } else {
            word = type.kind().isNumeric() ? numbers.word(text) : parser.word(bytes, start, end);
            high = parser.high();
            return word;
        }
        high = word >> 63;
        return word;
    }

    /**
     * Reads a run of values into {@code words}, and stops before the first that needs {@link #word}. The text of a row
     * is the span with the number {@code firsts[row] + offset}.
     *
     * @return the row at which it stopped
     */
    public int readRun(Spans spans, int offset, int from, long[] words) {
        return switch (shortcut) {
            case NONE -> from;
            case EXACT -> exactRun(spans, offset, from, words);
            case DOUBLE -> doubleRun(spans, offset, from, words);
            case DATE -> dateRun(spans, offset, from, words);
            case TIMESTAMP -> timestampRun(spans, offset, from, words);
        };
    }

    /** Rows of text fields, borrowed from a parser. A row's fields are numbered from {@code firsts[row]} on. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or kept
    public record Spans(byte[] bytes, int[] starts, int[] ends, int[] firsts, int rows) {}

    // Each kind has its own loop, so that the JIT compiles each with just that kind's code.

    private int exactRun(Spans spans, int offset, int from, long[] words) {
        int scale = type.scale();
        for (int row = from; row < spans.rows; row++) {
            int field = spans.firsts[row] + offset;
            long word = shortValues.decimal(spans.bytes, spans.starts[field], spans.ends[field], scale);
            if (word == ShortValues.DECLINED || word < min || word > max) {
                return row;
            }
            words[row] = word;
        }
        return spans.rows;
    }

    private int doubleRun(Spans spans, int offset, int from, long[] words) {
        for (int row = from; row < spans.rows; row++) {
            int field = spans.firsts[row] + offset;
            words[row] = shortValues.floating(spans.bytes, spans.starts[field], spans.ends[field]);
            if (words[row] == ShortValues.DECLINED) {
                return row;
            }
        }
        return spans.rows;
    }

    private static int dateRun(Spans spans, int offset, int from, long[] words) {
        for (int row = from; row < spans.rows; row++) {
            int field = spans.firsts[row] + offset;
            words[row] = ShortValues.date(spans.bytes, spans.starts[field], spans.ends[field]);
            if (words[row] == ShortValues.DECLINED) {
                return row;
            }
        }
        return spans.rows;
    }

    private static int timestampRun(Spans spans, int offset, int from, long[] words) {
        for (int row = from; row < spans.rows; row++) {
            int field = spans.firsts[row] + offset;
            words[row] = ShortValues.timestamp(spans.bytes, spans.starts[field], spans.ends[field]);
            if (words[row] == ShortValues.DECLINED) {
                return row;
            }
        }
        return spans.rows;
    }

    static TufaException misfit(TextScan text, Type type) {
        return new TufaException(
                SqlState.INVALID_TEXT_REPRESENTATION,
                "%s does not fit type %s; give the column a type, or if the file has changed, run the statement again"
                        .formatted(text.quoted(), type.sqlName()));
    }
}
