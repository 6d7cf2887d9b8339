package dev.tufa.adapter.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.value.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a byte range into blocks of records, and says where in the file a fault lies. */
final class RecordReader implements AutoCloseable {
    private static final int BLOCK_BYTES = 256 << 10;
    private static final int MOST_FIELD_BYTES = 16 << 20;

    private final CsvFile file;
    private final long start;
    private final boolean skipEmptyLines;
    private final RecordBlock block;
    private final CsvReader<RecordBlock> parser;
    private final Iterator<RecordBlock> records;
    private long line;

    /**
     * Opens a range that starts with a record.
     *
     * @param skipEmptyLines false where a row has one field, so that an empty line is a row
     */
    RecordReader(CsvFile file, long start, long end, boolean skipEmptyLines) {
        this.file = file;
        this.start = start;
        this.skipEmptyLines = skipEmptyLines;
        this.block = new RecordBlock(file.options().nullText());
        this.parser = CsvReader.builder()
                .fieldSeparator(file.options().delimiter())
                .quoteCharacter(file.options().quote())
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(MOST_FIELD_BYTES)
                .build(new Callback(), new RangeChars(file.input(), start, end));
        this.records = parser.iterator();
    }

    /** Returns up to {@code most} records, valid until the next call. After the last, the block is empty. */
    RecordBlock next(int most) {
        block.clear();
        try {
            while (block.recordCount() < most && block.size() < BLOCK_BYTES && records.hasNext()) {
                records.next();
            }
            return block;
        } catch (UncheckedIOException e) {
            throw file.input().failure(requireNonNull(e.getCause()));
        } catch (CsvParseException e) {
            throw malformed(e);
        }
    }

    private TufaException malformed(CsvParseException cause) {
        return new TufaException(
                SqlState.BAD_FILE_FORMAT,
                place(line) + ": a quoted field is not closed, has text after its closing quote, or is too long"
                        + " (16 MB a field, 64 MB a row); double each quote inside quotes, or set QUOTE",
                cause);
    }

    /** Throws unless every record has a field for each name, perhaps with one more delimiter, and is valid UTF-8. */
    void check(List<String> names, boolean allowTrailingDelimiter) {
        int width = names.size();
        for (int record = 0; record < block.recordCount(); record++) {
            int found = block.width(record);
            if (found != width && !(allowTrailingDelimiter && found == width + 1 && block.endsWithDelimiter(record))) {
                throw wrongWidth(record, width);
            }
            for (int column = 0; !block.isAscii() && column < width; column++) {
                int field = block.field(record, column);
                if (!block.isUtf8(field)) {
                    String shown = Utf8.quote(block.bytes(), block.start(field), block.end(field));
                    throw error(
                            SqlState.INVALID_ENCODING,
                            record,
                            names.get(column),
                            shown + " is not valid UTF-8; convert the file to UTF-8");
                }
            }
        }
    }

    private TufaException wrongWidth(int record, int width) {
        return new TufaException(
                SqlState.BAD_FILE_FORMAT,
                ("%s: expected %d fields but found %d; remove any title or note above or below the table, check"
                                + " DELIMITER ('%c'), and quote values that hold it")
                        .formatted(
                                place(block.line(record)),
                                width,
                                block.width(record),
                                file.options().delimiter()));
    }

    /** Returns an error about a value of the present block. */
    TufaException error(SqlState state, int record, String column, @Nullable String problem) {
        return new TufaException(state, "%s, column \"%s\": %s".formatted(place(block.line(record)), column, problem));
    }

    private String place(long lineInRange) {
        return "file '" + file.input().name() + "', line " + (file.lineAt(start) + lineInRange - 1);
    }

    @Override
    public void close() {
        try {
            parser.close();
        } catch (IOException e) {
            throw file.input().failure(e);
        }
    }

    private final class Callback extends CsvCallbackHandler<RecordBlock> {
        private static final char[] NOTHING = {};

        private boolean skipped;

        @Override
        protected void beginRecord(long startingLine) {
            line = startingLine;
            skipped = false;
        }

        @Override
        protected void addField(char[] chars, int offset, int length, boolean quoted) {
            block.addField(chars, offset, length, quoted);
        }

        @Override
        protected void setEmpty() {
            skipped = skipEmptyLines;
            if (!skipped) {
                block.addField(NOTHING, 0, 0, false);
            }
        }

        @Override
        protected void setComment(char[] chars, int offset, int length) {
            throw new IllegalStateException("comments are turned off");
        }

        @Override
        protected RecordBlock buildRecord() {
            if (!skipped && !(skipEmptyLines && block.dropIfOnlySpaces())) {
                block.endRecord(line);
            }
            return block;
        }

        @Override
        protected RecordType getRecordType() {
            return RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return 1;
        }
    }
}
