package dev.tufa.adapter.durable;

import dev.tufa.adapter.stored.ChunkFiles;
import dev.tufa.adapter.stored.Extent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folder as chunks see it. A file is open only during a read, so no more files are open than threads read. */
final class DataFiles implements ChunkFiles {
    private final Folder folder;
    private final FileUse use;
    private volatile @Nullable DataWriter writer;

    DataFiles(Folder folder, FileUse use) {
        this.folder = folder;
        this.use = use;
    }

    /** Sets where new chunks go, or with null refuses them. */
    void setWriter(@Nullable DataWriter newWriter) {
        writer = newWriter;
    }

    @Override
    public List<Extent> write(List<byte[]> blocks) {
        DataWriter target = writer;
        if (target == null) {
            throw folder.readOnly();
        }
        return target.write(blocks);
    }

    @Override
    public byte[] read(Extent extent) {
        FileHeader header = new FileHeader(use.database(), FileId.ofWord(extent.file()));
        try (Folder.File file = folder.openToRead(header.name())) {
            header.check(file);
            return file.read(extent.offset(), extent.length());
        }
    }

    @Override
    public void hold(Extent extent) {
        use.hold(FileId.ofWord(extent.file()), extent.length());
    }

    @Override
    public void release(Extent extent) {
        FileId file = FileId.ofWord(extent.file());
        DataWriter target = writer;
        if (use.release(file, extent.length()) == 1 && target != null) {
            target.dropIfUnused(file);
        }
    }

    @Override
    public String nameOf(long file) {
        return "the database file '" + folder.pathOf(FileId.ofWord(file).name()) + "'";
    }
}
