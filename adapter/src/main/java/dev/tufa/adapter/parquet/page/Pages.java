package dev.tufa.adapter.parquet.page;

import dev.tufa.adapter.file.Damage;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Walks the page headers of a column chunk. Nothing else of a page is read unless it is opened. */
final class Pages {
    /**
     * A page that holds values.
     *
     * @param start where its bytes follow the header
     * @param count its entries, NULLs included
     */
    record Page(PageHeader header, long start, int count, Encoding encoding) {
        long meanBytes() {
            return header.getUncompressed_page_size() / Math.max(1, count);
        }
    }

    private final FileRange source;
    private final long chunkEnd;
    private final long dataEnd;
    private long next;
    private @Nullable Page dictionary;

    /**
     * Starts at the source's range, which is the chunk.
     *
     * @param dataEnd the offset that no page may pass. Old writers understate a chunk's length, so its last page may
     *     end outside it
     */
    Pages(FileRange source, long dataEnd) {
        this.source = source;
        this.next = source.offset();
        this.chunkEnd = next + source.remaining();
        this.dataEnd = dataEnd;
    }

    /** Returns the dictionary page, if one has been passed. */
    @Nullable
    Page dictionary() {
        return dictionary;
    }

    /** Returns the next data page that has entries. */
    Page next() {
        while (next < chunkEnd) {
            source.moveTo(next, dataEnd);
            PageHeader header = Thrift.read(new PageHeader(), source, "a page header");
            int length = header.getCompressed_page_size();
            if (length < 0 || length > source.remaining() || header.getUncompressed_page_size() < 0) {
                throw Damage.of("a page has an impossible size");
            }
            next = source.offset() + length;
            if (header.getType() == PageType.INDEX_PAGE) {
                continue;
            }
            Page page = describe(header, source.offset());
            if (page.count < 0 || (header.getType() == PageType.DICTIONARY_PAGE && dictionary != null)) {
                throw Damage.of("a page header is malformed");
            } else if (header.getType() == PageType.DICTIONARY_PAGE) {
                dictionary = page;
            } else if (page.count > 0) {
                return page;
            }
        }
        throw Damage.of("the pages hold fewer values than the footer says");
    }

    private static Page describe(PageHeader header, long start) {
        DictionaryPageHeader entries = header.getDictionary_page_header();
        DataPageHeader first = header.getData_page_header();
        DataPageHeaderV2 second = header.getData_page_header_v2();
        if (header.getType() == PageType.DICTIONARY_PAGE && entries != null) {
            return new Page(header, start, entries.getNum_values(), entries.getEncoding());
        } else if (header.getType() == PageType.DATA_PAGE && first != null) {
            return new Page(header, start, first.getNum_values(), first.getEncoding());
        } else if (header.getType() == PageType.DATA_PAGE_V2 && second != null) {
            return new Page(header, start, second.getNum_values(), second.getEncoding());
        }
        throw Damage.of("a page header is malformed");
    }

    /** Makes a page's stored bytes the source's range, and tests them if the page has a checksum. */
    void open(Page page) {
        source.moveTo(page.start, page.start + page.header.getCompressed_page_size());
        if (page.header.isSetCrc() && page.header.getCrc() != source.checksum()) {
            throw Damage.of("the page at byte " + page.start + " fails its checksum");
        }
    }
}
