package dev.tufa.adapter.parquet.write;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Encodes one leaf of one row group into pages, a batch at a time: parquet-java's own column writers take a value at a
 * time, at about twice the cost. Values go through a dictionary for as long as that stays small.
 */
final class ChunkWriter {
    private static final int PAGE_VALUES = 20_000;
    private static final int PAGE_BYTES = 256 << 10;

    private final ColumnDescriptor column;
    private final PrimitiveTypeName storage;
    private final StoredValues stored;
    private final PageWriter pages;
    private final Page page;
    private final ChunkDictionary dictionary;
    private PageBounds bounds;
    private boolean coding;
    private boolean wroteCodes;
    private int rows;
    private int slots;
    private int values;

    /** The buffers of the page being filled, which outlive a chunk. */
    static final class Page {
        final Runs repetition = new Runs();
        final Runs definition = new Runs();
        final Runs codes = new Runs();
        final PageBuffer levels = new PageBuffer();
        final PageBuffer data = new PageBuffer();
    }

    ChunkWriter(ColumnDescriptor column, Type type, PageWriter pages, Page page) {
        this.column = column;
        this.storage = column.getPrimitiveType().getPrimitiveTypeName();
        this.stored = new StoredValues(type, column.getPath()[0]);
        this.pages = pages;
        this.page = page;
        this.dictionary = new ChunkDictionary(stored.type());
        this.bounds = new PageBounds(column.getPrimitiveType());
        this.coding = storage != PrimitiveTypeName.BOOLEAN;
    }

    /** Adds values of a flat column, none of them NULL. */
    void addDefined(Vector present) {
        addValues(present);
        page.definition.repeat(1, present.count());
        slots += present.count();
    }

    /** Adds {@code count} levels, and the values of those that are fully defined. */
    void add(Vector present, int[] repetition, int[] definition, int count) {
        addValues(present);
        if (column.getMaxRepetitionLevel() > 0) {
            page.repetition.add(repetition, count);
        }
        page.definition.add(definition, count);
        slots += count;
    }

    private void addValues(Vector present) {
        if (present.count() == 0) {
            return;
        }
        Vector batch = stored.of(present);
        if (coding && !dictionary.encode(batch, page.codes)) {
            writePage();
            coding = false;
        }
        if (!coding) {
            bounds.add(batch);
            if (storage == PrimitiveTypeName.BOOLEAN) {
                page.codes.addWords(batch.words(), batch.count());
            } else {
                page.data.putPlain(storage, batch);
            }
        }
        values += batch.count();
    }

    /** Marks the end of some whole rows, where a page may end too. */
    void endRows(int count) {
        rows += count;
        if (slots >= PAGE_VALUES || page.data.size() >= PAGE_BYTES) {
            writePage();
        }
    }

    void finish() {
        writePage();
        if (wroteCodes) {
            page.data.putPlain(storage, dictionary.entries());
            try {
                BytesInput entries = BytesInput.from(page.data.toByteArray());
                pages.writeDictionaryPage(new DictionaryPage(entries, dictionary.size(), Encoding.PLAIN));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            page.data.clear();
        }
    }

    private void writePage() {
        if (slots == 0) {
            return;
        }
        boolean coded = coding && values > 0;
        if (coded) {
            bounds.add(dictionary.entriesIn(page.codes));
            int bitWidth = Math.max(1, BytesUtils.getWidthFromMaxInt(dictionary.size() - 1));
            page.data.putByte(bitWidth);
            page.codes.moveTo(page.data, bitWidth);
            wroteCodes = true;
        } else if (storage == PrimitiveTypeName.BOOLEAN) {
            page.codes.moveAsBits(page.data);
        }
        putLevels(page.repetition, column.getMaxRepetitionLevel());
        putLevels(page.definition, column.getMaxDefinitionLevel());
        try {
            pages.writePage(
                    BytesInput.concat(page.levels.view(), page.data.view()),
                    slots,
                    rows,
                    bounds.toStatistics(slots - values),
                    Encoding.RLE,
                    Encoding.RLE,
                    coded ? Encoding.RLE_DICTIONARY : Encoding.PLAIN);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        page.levels.clear();
        page.data.clear();
        bounds = new PageBounds(column.getPrimitiveType());
        rows = 0;
        slots = 0;
        values = 0;
    }

    private void putLevels(Runs levels, int greatest) {
        if (greatest > 0) {
            int start = page.levels.claim(Integer.BYTES);
            levels.moveTo(page.levels, BytesUtils.getWidthFromMaxInt(greatest));
            page.levels.setInt(start, page.levels.size() - start - Integer.BYTES);
        }
    }
}
