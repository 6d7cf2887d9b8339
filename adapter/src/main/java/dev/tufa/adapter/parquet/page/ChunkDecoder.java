package dev.tufa.adapter.parquet.page;

import static java.util.Objects.requireNonNull;

import dev.tufa.adapter.file.Damage;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.pipeline.Slicer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Moves a window over the entries of one column chunk. An <em>entry</em> is a pair of levels, with a value if its
 * definition level is the greatest. A window lies within one page, and nothing is decoded until it is asked for, so a
 * page that no one looks into is neither read nor decompressed.
 */
public final class ChunkDecoder implements AutoCloseable {
    private static final int MOST_BYTES_AT_ONCE = 128 << 10;

    private final Layout layout;
    private final FileRange source;
    private final Buffers buffers;
    private final int capacity;
    private final Pages pages;
    private final Codec codec;
    private final Scratch scratch;
    private final Levels repetitions;
    private final Levels definitions;
    private long[] levels = {};
    private int[] places = {};
    private @Nullable Vector dictionary;

    /** The entries of the chunk that come after this page. */
    private long later;

    private Pages.@Nullable Page page;
    private @Nullable PageBytes bytes;
    private @Nullable Values values;
    /** The entries of the page that come after the window. */
    private int left;
    /** The entries before the window that the page's decoders have yet to pass. */
    private int behind;

    private int count;
    private boolean decoded;
    private int present;

    /**
     * Starts before the first entry.
     *
     * @param source whose range is the chunk
     * @param dataEnd where the file's pages end
     * @param capacity the most entries in a window
     */
    public ChunkDecoder(
            Layout layout, ColumnMetaData chunk, FileRange source, long dataEnd, int capacity, Buffers buffers) {
        this.layout = layout;
        this.source = source;
        this.buffers = buffers;
        this.capacity = capacity;
        this.later = chunk.getNum_values();
        this.pages = new Pages(source, dataEnd);
        this.codec = new Codec(chunk.getCodec(), source, layout.width() == Long.BYTES, buffers);
        this.scratch = new Scratch(buffers, capacity);
        this.repetitions = new Levels(layout.maxRepetition(), buffers);
        this.definitions = new Levels(layout.maxDefinition(), buffers);
    }

    /** Returns the most entries that the next window may have, which is 0 only at the end. The window is lost. */
    public int available() {
        if (left == 0 && later > 0) {
            page = pages.next();
            left = page.count();
            later -= left;
            if (later < 0) {
                throw Damage.of("the pages hold more values than the footer says");
            }
            bytes = null;
            values = null;
            behind = 0;
            count = 0;
        }
        return Math.min(left, mostInWindow());
    }

    private int mostInWindow() {
        return Slicer.rowsThatFit(meanBytes(), capacity);
    }

    /** Returns about how long a value in this page is. */
    public long meanBytes() {
        Pages.Page values = isCoded() ? pages.dictionary() : page;
        return values == null ? 0 : values.meanBytes();
    }

    /** Moves the window on to the next entries, which must be {@link #available}. */
    public void advance(int entries) {
        behind += decoded ? 0 : count;
        decoded = false;
        count = entries;
        left -= entries;
    }

    /** Reads repetition levels. They go at their own pace, and must all be read before the next page is begun. */
    public void readRepetitions(long[] out, int entries) {
        if (layout.maxRepetition() > 0) {
            open();
        }
        repetitions.read(out, entries);
    }

    /** Returns the window's definition levels, or null if every entry has a value. */
    public long @Nullable [] definitions() {
        return places() == null ? null : levels;
    }

    /** Returns each entry's place among the window's values, or -1 if it has none. Null means that all have one. */
    public int @Nullable [] places() {
        if (!decoded) {
            decode();
        }
        return present == count ? null : places;
    }

    /** Reads the values, or their unchecked codes, at some {@link #places}, which must have been asked for. */
    public void read(SelectionVector wanted, Vector out) {
        values().read(wanted, out);
    }

    /** Returns the window's codes if every entry has one. */
    public @Nullable Codes codes() {
        return places() == null && values() instanceof Codes codes ? codes : null;
    }

    /** Whether this page holds codes of the {@link #dictionary}. */
    public boolean isCoded() {
        return page != null && Encodings.isDictionary(page.encoding());
    }

    private void decode() {
        open();
        while (behind > 0) {
            int step = Math.min(behind, mostInWindow());
            behind -= step;
            if (readDefinitions(step) > 0) {
                values().advance(present);
            }
        }
        if (readDefinitions(count) > 0) {
            values().advance(present);
        }
        decoded = true;
    }

    private int readDefinitions(int entries) {
        present = definitions.skipIfAllMax(entries) ? entries : place(entries, layout.maxDefinition());
        return present;
    }

    private int place(int entries, int max) {
        if (places.length == 0) {
            levels = buffers.words(capacity);
            places = buffers.ints(capacity);
        }
        definitions.read(levels, entries);
        int found = 0;
        for (int i = 0; i < entries; i++) {
            int missing = ((int) levels[i] - max) >> 31;
            places[i] = found | missing;
            found += 1 + missing;
        }
        return found;
    }

    /** A page of NULLs alone may lack even the header of its encoding, so that is read with the first value. */
    private Values values() {
        if (values == null) {
            values = Encodings.open(requireNonNull(page).encoding(), requireNonNull(bytes), layout, scratch);
        }
        return values;
    }

    private void open() {
        if (bytes != null) {
            return;
        } else if (isCoded()) {
            dictionary(); // It comes through the same buffers as the page.
        }
        PageHeader header = requireNonNull(page).header();
        pages.open(page);
        if (header.getType() == PageType.DATA_PAGE) {
            bytes = codec.open(header.getUncompressed_page_size(), true);
            repetitions.take(bytes, header.getData_page_header().getRepetition_level_encoding(), page.count());
            definitions.take(bytes, header.getData_page_header().getDefinition_level_encoding(), page.count());
            return;
        }
        DataPageHeaderV2 details = header.getData_page_header_v2();
        repetitions.take(source, details.getRepetition_levels_byte_length());
        definitions.take(source, details.getDefinition_levels_byte_length());
        int size = header.getUncompressed_page_size() - (int) (source.offset() - page.start());
        if (size < 0) {
            throw Codec.wrongSize();
        }
        bytes = codec.open(size, details.isIs_compressed());
    }

    /** Returns the physical values that the codes of a page that {@link #isCoded} stand for. */
    public Vector dictionary() {
        if (dictionary == null) {
            dictionary = new Vector(layout.vectorType());
            Pages.Page entries = pages.dictionary();
            if (entries != null) {
                load(entries, dictionary);
            }
        }
        return dictionary;
    }

    private void load(Pages.Page entries, Vector target) {
        if (entries.encoding() != Encoding.PLAIN && entries.encoding() != Encoding.PLAIN_DICTIONARY) {
            throw Damage.of("a dictionary has the encoding " + entries.encoding());
        }
        pages.open(entries);
        PageBytes stored = codec.open(entries.header().getUncompressed_page_size(), true);
        Values plain = Encodings.open(Encoding.PLAIN, stored, layout, scratch);
        // Numbers are copied out of the page, so a dictionary of the usual size needs no pieces.
        boolean atOnce =
                !layout.isBytes() && layout.width() > 0 && entries.count() <= MOST_BYTES_AT_ONCE / layout.width();
        int most = atOnce ? entries.count() : Slicer.rowsThatFit(entries.meanBytes(), capacity);
        Vector piece = atOnce ? target : new Vector();
        for (int done = 0; done < entries.count(); done += piece.count()) {
            int before = stored.remaining();
            int step = Math.min(entries.count() - done, most);
            plain.advance(step);
            plain.read(SelectionVector.all(step), piece);
            // This covers the vector's spare room, and the copy in which the reader converts the values.
            long more = 3 * ((long) Long.BYTES * step + before - stored.remaining());
            buffers.reserve(more, 2 * Math.max((long) Long.BYTES * done, stored.size - stored.remaining()));
            if (!atOnce) {
                target.append(piece);
            }
        }
    }

    @Override
    public void close() {
        codec.close();
    }
}
