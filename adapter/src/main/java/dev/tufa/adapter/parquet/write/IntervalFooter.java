package dev.tufa.adapter.parquet.write;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileWriter;

/**
 * Mends the footer of a file that has intervals. parquet-java gives them the logical type UNKNOWN besides their older
 * annotation, and other readers take that for a column of NULLs.
 */
final class IntervalFooter {
    private static final int TRAILER_BYTES = Integer.BYTES + ParquetFileWriter.MAGIC.length;

    private IntervalFooter() {}

    /** Writes {@code tail}, which ends with a footer, its length and the magic bytes. */
    static void writeMended(byte[] tail, OutputStream out) throws IOException {
        int length = BytesUtils.readIntLittleEndian(tail, tail.length - TRAILER_BYTES);
        int start = tail.length - TRAILER_BYTES - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(tail, start, length));
        for (SchemaElement element : footer.getSchema()) {
            if (element.getConverted_type() == ConvertedType.INTERVAL) {
                element.unsetLogicalType();
            }
        }
        ByteArrayOutputStream mended = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, mended);
        out.write(tail, 0, start);
        mended.writeTo(out);
        BytesUtils.writeIntLittleEndian(out, mended.size());
        out.write(ParquetFileWriter.MAGIC);
    }
}
