package dev.tufa.adapter.stored;

import static java.util.Objects.requireNonNull;

import dev.tufa.exec.disk.FreeSpace;
import dev.tufa.exec.disk.TempFile;
import dev.tufa.exec.disk.TempSpace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The temporary files for evicted chunks that have no other place. Freed space is used again, and a file goes with its
 * last chunk, so that dropping a large table gives its space back. Thread-safe.
 */
final class Overflow implements ChunkFiles {
    private static final long FILE_BYTES = 256L << 20;

    private record Part(TempFile file, FreeSpace space) {}

    private final TempSpace disk;
    private final Map<Long, Part> parts = new LinkedHashMap<>();
    private long nextNumber;

    Overflow(TempSpace disk) {
        this.disk = disk;
    }

    @Override
    public List<Extent> write(List<byte[]> blocks) {
        return blocks.stream().map(this::write).toList();
    }

    private Extent write(byte[] block) {
        Extent extent = allocate(block.length);
        try {
            part(extent.file()).file().write(extent.offset(), block);
            return extent;
        } catch (RuntimeException e) {
            release(extent);
            throw e;
        }
    }

    private synchronized Extent allocate(int length) {
        for (Map.Entry<Long, Part> entry : parts.entrySet()) {
            Part part = entry.getValue();
            if (part.file().directory().equals(disk.directory()) && part.space().hasRoom(length, FILE_BYTES)) {
                return new Extent(entry.getKey(), part.space().take(length), length);
            }
        }
        Part part = new Part(new TempFile(disk), new FreeSpace());
        parts.put(nextNumber, part);
        return new Extent(nextNumber++, part.space().take(length), length);
    }

    private synchronized Part part(long number) {
        return requireNonNull(parts.get(number));
    }

    @Override
    public byte[] read(Extent extent) {
        return part(extent.file()).file().read(new TempFile.Extent(extent.offset(), extent.length()));
    }

    @Override
    public void hold(Extent extent) {
        throw new IllegalStateException("only the chunk that wrote a temporary block holds it");
    }

    @Override
    public synchronized void release(Extent extent) {
        Part part = part(extent.file());
        part.space().give(extent.offset(), extent.length());
        if (part.space().isUnused()) {
            parts.remove(extent.file());
            part.file().close();
        }
    }

    @Override
    public String nameOf(long file) {
        return "a temporary file in " + part(file).file().directory();
    }
}
