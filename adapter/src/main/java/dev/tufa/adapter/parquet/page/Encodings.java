package dev.tufa.adapter.parquet.page;

import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.BYTE_ARRAY;

import dev.tufa.adapter.file.Damage;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Picks the decoder for a page's values. */
final class Encodings {
    private Encodings() {}

    static boolean isDictionary(Encoding encoding) {
        return encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
    }

    /** Starts on the values at the page's position, which for a dictionary encoding are its codes. */
    static Values open(Encoding encoding, PageBytes page, Layout layout, Scratch scratch) {
        Type storage = layout.storage();
        boolean isBoolean = storage == BOOLEAN;
        boolean varies = storage == BYTE_ARRAY;
        Values values = switch (encoding) {
            case PLAIN -> {
                if (isBoolean) {
                    yield new WordValues(booleans(page).unframed()::read, scratch.words());
                }
                yield varies ? new Strings.Plain(page, scratch) : new FixedValues(page, layout, null);
            }
            case PLAIN_DICTIONARY, RLE_DICTIONARY -> new Codes(page, scratch);
            case RLE -> {
                page.readLength();
                yield isBoolean ? new WordValues(booleans(page)::read, scratch.words()) : null;
            }
            case DELTA_BINARY_PACKED ->
                switch (storage) {
                    case INT32 -> new WordValues(new Deltas(page)::readInts, scratch.words());
                    case INT64 -> new WordValues(new Deltas(page)::read, scratch.words());
                    default -> null;
                };
            case DELTA_LENGTH_BYTE_ARRAY -> varies ? new Strings.AfterLengths(page, scratch) : null;
            case DELTA_BYTE_ARRAY -> layout.isBytes() ? new Strings.AfterPrefixes(page, scratch, layout.width()) : null;
            case BYTE_STREAM_SPLIT -> layout.width() > 0 ? new FixedValues(page, layout, scratch.joined) : null;
            case BIT_PACKED -> null;
        };
        if (values == null) {
            throw Damage.of("a page of " + storage + " values has the encoding " + encoding);
        }
        return values;
    }

    private static Runs booleans(PageBytes page) {
        return new Runs(page, 1);
    }
}
