package dev.tufa.adapter.stored;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** Where the block of one chunk lies, with its checksum. Closing it gives the space up. */
record Place(ChunkFiles files, Extent extent, int checksum) {
    /** Writes blocks, and returns their places. */
    static List<Place> write(ChunkFiles files, List<byte[]> blocks) {
        List<Extent> extents = files.write(blocks);
        return IntStream.range(0, blocks.size())
                .mapToObj(i -> new Place(files, extents.get(i), checksumOf(blocks.get(i))))
                .toList();
    }

    byte[] read() {
        byte[] block = files.read(extent);
        if (checksumOf(block) != checksum) {
            throw new TufaException(
                    SqlState.DATA_CORRUPTED,
                    "%s is damaged: the checksum of the %s bytes at offset %s differs; check the disk, and restore"
                                    .formatted(files.nameOf(extent.file()), extent.length(), extent.offset())
                            + " the data from a backup");
        }
        return block;
    }

    private static int checksumOf(byte[] block) {
        CRC32C crc = new CRC32C();
        crc.update(block);
        return (int) crc.getValue();
    }

    void close() {
        files.release(extent);
    }
}
