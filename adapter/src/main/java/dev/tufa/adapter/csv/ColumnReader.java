package dev.tufa.adapter.csv;

import dev.tufa.adapter.text.Reading;
import dev.tufa.adapter.text.Spelling;
import dev.tufa.adapter.text.ValueReader;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;

/** Parses one column of blocks of rows. */
final class ColumnReader {
    /** Hears of a value that does not fit. If this returns, the value is left as a NULL. */
    interface Misfits {
        void add(int record, Fault fault);
    }

    private final int column;
    private final String name;
    private final Reading reading;
    private final Type type;
    private final boolean trims;
    private final boolean takesAnyText;
    private final NullTexts nullTexts;
    private final boolean hasNullTexts;
    private final boolean readsRuns;
    private final ValueReader values;

    ColumnReader(Layout layout, int column, Reading reading, ZoneId zone) {
        this.column = column;
        this.name = layout.names().get(column);
        this.reading = reading;
        this.type = reading.type().withNullable(true);
        this.trims = layout.trimmed().contains(column);
        this.takesAnyText = reading.takesAnyText();
        this.nullTexts = new NullTexts(layout.nullTexts());
        this.hasNullTexts = layout.nullTexts().stream().anyMatch(text -> !text.isEmpty());
        this.readsRuns = !nullTexts.mayLookLikeValues();
        this.values = new ValueReader(reading, layout.notation(), zone);
    }

    /** Returns readers of the columns whose types were given, and can tell a good value from a bad one. */
    static List<ColumnReader> ofDeclared(Layout layout, List<Reading> readings, ZoneId zone) {
        return IntStream.range(0, readings.size())
                .filter(column -> readings.get(column).declared()
                        && !readings.get(column).takesAnyText()
                        && readings.get(column).spelling() != Spelling.AMBIGUOUS)
                .mapToObj(column -> new ColumnReader(layout, column, readings.get(column), zone))
                .toList();
    }

    /** Fills {@code out}, whose text is then borrowed from the block. */
    void read(RecordBlock block, Vector out, Misfits misfits) {
        int count = block.recordCount();
        if (type.kind() == Kind.VARCHAR) {
            out.resetSpans(type, count, block.bytes);
        } else if (type.kind().isBytes()) {
            out.clear(type);
        } else {
            out.resetWords(type, count);
        }
        for (int row = readRun(block, 0, out); row < count; row = readRun(block, row + 1, out)) {
            try {
                readOne(block, row, out);
            } catch (TufaException e) {
                misfits.add(row, new Fault(block.offset(row), name, e.state(), String.valueOf(e.getMessage())));
                setNull(row, out);
            }
        }
    }

    /** Reads rows for as long as they are of the commonest form, and returns the first that is not. */
    private int readRun(RecordBlock block, int from, Vector out) {
        if (takesAnyText && !trims) {
            return readTextRun(block, from, out.starts(), out.ends());
        }
        // High words would have to follow the low ones.
        return readsRuns && out.highs() == null ? values.readRun(block.spans(), column, from, out.words()) : from;
    }

    private int readTextRun(RecordBlock block, int from, int[] starts, int[] ends) {
        for (int row = from; row < block.recordCount(); row++) {
            int field = block.field(row, column);
            starts[row] = block.start(field);
            ends[row] = block.end(field);
            if (starts[row] == ends[row] || (hasNullTexts && nullTexts.contains(block.bytes, starts[row], ends[row]))) {
                return row;
            }
        }
        return block.recordCount();
    }

    private void readOne(RecordBlock block, int row, Vector out) {
        int field = block.field(row, column);
        if (type.kind() == Kind.VARCHAR) {
            readText(block, field, row, out);
        } else if (type.kind() == Kind.VARBINARY && block.isQuoted(field)) {
            values.append(block.bytes, block.start(field), block.end(field), out);
        } else if (nullTexts.isNoValue(block, field)) {
            readNull(row, out);
        } else if (type.kind().isBytes()) {
            values.append(
                    block.bytes, block.trimmedStart(field), block.trimmedEnd(field, block.trimmedStart(field)), out);
        } else {
            setWords(row, values.word(block.bytes, block.start(field), block.end(field)), values.high(), out);
        }
    }

    private void readText(RecordBlock block, int field, int row, Vector out) {
        boolean quoted = block.isQuoted(field);
        int start = trims && !quoted ? block.trimmedStart(field) : block.start(field);
        int end = trims && !quoted ? block.trimmedEnd(field, start) : block.end(field);
        if (block.isMissing(field) || (!quoted && nullTexts.contains(block.bytes, start, end))) {
            readNull(row, out);
            return;
        }
        if (!takesAnyText && (reading.declared() || !nullTexts.isNoValue(block, field))) {
            values.checkText(block.bytes, start, end);
        }
        out.starts()[row] = start;
        out.ends()[row] = end;
    }

    private static void setWords(int row, long word, long high, Vector out) {
        out.words()[row] = word;
        if (out.highs() != null || !Int128.fitsWord(high, word)) {
            out.writableHighs()[row] = high;
        }
    }

    private void readNull(int row, Vector out) {
        if (!reading.type().nullable()) {
            throw new TufaException(
                    SqlState.NOT_NULL_VIOLATION, "the field is NULL but the column is NOT NULL; give it a value");
        }
        setNull(row, out);
    }

    private void setNull(int row, Vector out) {
        if (row == out.count()) {
            out.appendNull();
            return;
        }
        out.writableNulls()[row] = true;
        if (type.kind() == Kind.VARCHAR) {
            out.starts()[row] = 0;
            out.ends()[row] = 0;
        } else {
            setWords(row, 0, 0, out);
        }
    }
}
