package dev.tufa.adapter.durable;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of the file system. An interrupt closes a {@code FileChannel} in the middle of its work, so this reads and
 * writes through {@link RandomAccessFile} and syncs through {@link AsynchronousFileChannel}, which ignore interrupts.
 */
record LocalDisk(Path folder) implements Disk {
    /** Windows can neither open nor sync a folder. */
    private static final boolean SYNCS_FOLDERS = !System.getProperty("os.name").startsWith("Windows");

    @Override
    public void createFolder() throws IOException {
        Path absolute = folder.toAbsolutePath();
        Path oldest = absolute.getParent();
        while (oldest != null && Files.notExists(oldest)) {
            oldest = oldest.getParent();
        }
        Files.createDirectories(folder);
        for (Path parent = absolute.getParent();
                parent != null && oldest != null && parent.startsWith(oldest);
                parent = parent.getParent()) {
            // Where it cannot be written, the folder was made by someone else.
            if (Files.isReadable(parent) && Files.isWritable(parent)) {
                sync(parent);
            }
        }
    }

    @Override
    public List<String> list() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    @Override
    public long size(String name) throws IOException {
        try {
            return Files.size(folder.resolve(name));
        } catch (NoSuchFileException e) {
            return -1;
        }
    }

    @Override
    public Disk.File openToRead(String name) throws IOException {
        Path path = folder.resolve(name);
        try {
            return new LocalFile(path, new RandomAccessFile(path.toFile(), "r"), StandardOpenOption.READ);
        } catch (FileNotFoundException e) {
            // It is thrown for every failure to open.
            throw Files.notExists(path) ? new NoSuchFileException(path.toString()) : e;
        }
    }

    @Override
    public Disk.File openToWrite(String name) throws IOException {
        Path path = folder.resolve(name);
        return new LocalFile(path, new RandomAccessFile(path.toFile(), "rw"), StandardOpenOption.WRITE);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(folder.resolve(from), folder.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(folder.resolve(name));
    }

    @Override
    public void syncFolder() throws IOException {
        sync(folder);
    }

    private static void sync(Path directory) throws IOException {
        if (SYNCS_FOLDERS) {
            try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(directory, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    @Override
    public long freeBytes() {
        return folder.toFile().getUsableSpace();
    }

    private static final class LocalFile implements Disk.File {
        private final Path path;
        private final RandomAccessFile file;
        private final OpenOption mode;
        private @Nullable AsynchronousFileChannel syncing;

        LocalFile(Path path, RandomAccessFile file, OpenOption mode) {
            this.path = path;
            this.file = file;
            this.mode = mode;
        }

        /** Opened before the first write, since only a descriptor that was open then is sure to hear that it failed. */
        private AsynchronousFileChannel syncing() throws IOException {
            if (syncing == null) {
                syncing = AsynchronousFileChannel.open(path, mode);
            }
            return syncing;
        }

        @Override
        public long size() throws IOException {
            return file.length();
        }

        @Override
        public byte[] read(long offset, int length) throws IOException {
            byte[] bytes = new byte[length];
            file.seek(offset);
            file.readFully(bytes);
            return bytes;
        }

        @Override
        public void write(long offset, byte[] bytes) throws IOException {
            syncing = syncing();
            file.seek(offset);
            file.write(bytes);
        }

        @Override
        public void truncate(long size) throws IOException {
            file.setLength(size);
        }

        @Override
        public void sync() throws IOException {
            syncing().force(false);
        }

        @Override
        public void close() throws IOException {
            try (file) {
                if (syncing != null) {
                    syncing.close();
                }
            }
        }
    }
}
