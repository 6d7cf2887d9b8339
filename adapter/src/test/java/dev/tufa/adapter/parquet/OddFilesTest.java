package dev.tufa.adapter.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Files that no writer at hand makes, put together from their bytes: rare but valid ones, and ones that lie. */
class OddFilesTest {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    @TempDir
    Path folder;

    private record Page(PageHeader header, String hex) {
        static Page of(PageType type, String hex) {
            int length = bytes(hex).length;
            return new Page(new PageHeader(type, length, length), hex);
        }

        static Page data(int count, Encoding values, Encoding levels, String hex) {
            Page page = of(PageType.DATA_PAGE, hex);
            page.header.setData_page_header(new DataPageHeader(count, values, levels, levels));
            return page;
        }

        static Page dictionary(int count, String hex) {
            Page page = of(PageType.DICTIONARY_PAGE, hex);
            page.header.setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN));
            return page;
        }
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }

    /** Takes the footer of a file of one value, and gives it other pages. */
    private Path file(String field, Object value, CompressionCodec codec, long rows, Page... pages) throws IOException {
        Path path = JavaFile.column(folder.resolve("f.parquet"), field, value);
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        data.writeBytes(MAGIC);
        long entries = 0;
        for (Page page : pages) {
            Util.writePageHeader(page.header, data);
            data.writeBytes(bytes(page.hex));
            entries += page.header.isSetData_page_header()
                    ? page.header.getData_page_header().getNum_values()
                    : 0;
        }
        List<FileMetaData> footers = new ArrayList<>();
        JavaFile.editFooter(path, footers::add);
        footers.get(0)
                .getRow_groups()
                .get(0)
                .setNum_rows(rows)
                .getColumns()
                .get(0)
                .getMeta_data()
                .setCodec(codec)
                .setNum_values(entries)
                .setData_page_offset(MAGIC.length)
                .setTotal_compressed_size((long) data.size() - MAGIC.length);
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(footers.get(0), footer);
        return JavaFile.finish(path, data.toByteArray(), footer.toByteArray());
    }

    private Path file(String field, Object value, long rows, Page... pages) throws IOException {
        return file(field, value, CompressionCodec.UNCOMPRESSED, rows, pages);
    }

    @Test
    void levelsPackedFromTheHighestBit() throws IOException {
        // The definition levels 2, 0, 1, 2 and 1.
        Page page = Page.data(5, Encoding.PLAIN, Encoding.BIT_PACKED, "8640 07000000 08000000");
        assertThat(Scan.describe(file("optional group c { optional int32 x; }", List.of(1), 5, page)))
                .isEqualTo("ROW(x INTEGER) [{x=7}, null, {x=null}, {x=8}, {x=null}]");
    }

    @Test
    void rowMaySpanPages() throws IOException {
        Page first = Page.data(2, Encoding.PLAIN, Encoding.RLE, "02000000 0302  02000000 0401  01000000 02000000");
        Page second = Page.data(2, Encoding.PLAIN, Encoding.RLE, "02000000 0301  02000000 0401  03000000 04000000");
        assertThat(Scan.describe(file("repeated int32 c;", List.of(1), 2, first, second)))
                .isEqualTo("INTEGER ARRAY [[1, 2, 3], [4]]");
        Scan.assertFails(file("repeated int32 c;", List.of(1), 1, second), SqlState.DATA_CORRUPTED, "starts with");
        Scan.assertFails(file("repeated int32 c;", List.of(1), 2, first), SqlState.DATA_CORRUPTED, "fewer rows");
    }

    @Test
    void dictionaryWithARepeatIsNotKeptAsCodes() throws IOException {
        Page codes = Page.data(2, Encoding.RLE_DICTIONARY, Encoding.RLE, "01 0302");
        for (String second : List.of("61", "62")) {
            Page entries = Page.dictionary(2, "01000000 61 01000000 " + second);
            try (Scan scan = new Scan(file("required binary c (STRING);", "a", 2, entries, codes))) {
                assertThat(scan.values(0)).containsExactly("a", second.equals("61") ? "a" : "b");
                scan.forEachBatch(
                        List.of(0),
                        batch -> assertThat(batch.read(0, new Vector()).dictionary() == null)
                                .isEqualTo(second.equals("61")));
            }
        }
    }

    @Test
    void codeMustBeInTheDictionary() throws IOException {
        Page codes = Page.data(1, Encoding.RLE_DICTIONARY, Encoding.RLE, "02 0203");
        Page entries = Page.dictionary(1, "00000000");
        Scan.assertFails(file("required int32 c;", 1, 1, entries, codes), SqlState.DATA_CORRUPTED, "dictionary");
        Scan.assertFails(
                file("required binary c (STRING);", "", 1, entries, codes), SqlState.DATA_CORRUPTED, "dictionary");
        Scan.assertFails(file("required int32 c;", 1, 1, codes), SqlState.DATA_CORRUPTED, "dictionary");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LZO")
    void claimedSizesAllocateNothing(CompressionCodec codec) throws IOException {
        Page page = Page.data(1, Encoding.PLAIN, Encoding.RLE, "f0ffffff07 0c 00000070 61");
        page.header.setUncompressed_page_size(0x7FFF_FFF0);
        Scan.assertFails(file("required binary c;", "", codec, 1, page), SqlState.DATA_CORRUPTED, "page");
    }

    @Test
    void dictionaryOfClaimedSizeAllocatesNothing() throws IOException {
        Page codes = Page.data(1, Encoding.RLE_DICTIONARY, Encoding.RLE, "00 02");
        Page entries = Page.dictionary(Integer.MAX_VALUE, "00000000");
        Scan.assertFails(file("required int32 c;", 1, 1, entries, codes), SqlState.DATA_CORRUPTED, "ends before");
    }

    /** Twenty bytes make one list of a billion NULLs. */
    @Test
    void hugeValueMeetsTheMemoryLimit() throws IOException {
        Page page =
                Page.data(1 << 30, Encoding.PLAIN, Encoding.RLE, "08000000 0200 8080808008 01  06000000 8080808008 01");
        String list = "required group c (LIST) { repeated group list { optional int32 element; } }";
        Scan.assertFails(file(list, List.of(List.of()), 1, page), SqlState.OUT_OF_MEMORY, "column \"c\"");
    }

    @Test
    void footerIsNotTrusted() throws IOException {
        Path path = folder.resolve("f.parquet");
        for (String footer : List.of(
                "1502 19 fc ffffffff07", // a schema of two billion elements
                "1502 58 ffffffff07", // a string of two gigabytes
                "fc".repeat(100_000), // structs within structs
                "f9" + "19".repeat(100_000))) { // lists within lists
            JavaFile.finish(path, MAGIC, bytes(footer));
            Scan.assertFails(path, SqlState.DATA_CORRUPTED, "the footer is malformed");
        }
        Files.write(path, bytes("50415231 ffffff7f 50415231"));
        Scan.assertFails(path, SqlState.DATA_CORRUPTED, "more than the file has");
    }

    @Test
    void wrongFilesAreNamed() throws IOException {
        Path path = folder.resolve("f.parquet");
        Scan.assertFails(path, SqlState.UNDEFINED_FILE, "does not exist");
        Scan.assertFails(Files.writeString(path, ""), SqlState.BAD_FILE_FORMAT, "empty");
        Scan.assertFails(Files.writeString(path, "a,b\n1,2\n"), SqlState.BAD_FILE_FORMAT, "other format");
        Scan.assertFails(Files.writeString(path, "PAR1 and so on"), SqlState.DATA_CORRUPTED, "truncated");
        Scan.assertFails(Files.writeString(path, "PARE........PARE"), SqlState.FEATURE_NOT_SUPPORTED, "encryption");
        Page page = Page.data(1, Encoding.PLAIN, Encoding.RLE, "00000000");
        Scan.assertFails(
                file("required int32 c;", 1, CompressionCodec.LZO, 1, page), SqlState.FEATURE_NOT_SUPPORTED, "LZO");
    }

    @Test
    void fileThatIsReplacedDuringAScanIsNotMisread() {
        Path path = JavaFile.column(folder.resolve("f.parquet"), "required int32 c;", 1);
        try (Scan scan = new Scan(path)) {
            JavaFile.column(path, "required int32 c;", 2, 3);
            assertThatThrownBy(() -> scan.values(0)).hasMessageContaining("changed while it was read");
        }
    }
}
