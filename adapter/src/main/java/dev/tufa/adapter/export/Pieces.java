package dev.tufa.adapter.export;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;

/** The complete files that one of several processes has written for an export. They are not yet in their places. */
public record Pieces(List<Piece> files, long rowCount) implements Serializable {
    /** One file. */
    record Piece(UUID name, Partitions.Partition partition) implements Serializable {}

    /**
     * The hidden folder in which pieces wait. Closing it deletes those that were not taken, and a writer that is late
     * then fails.
     *
     * @param staging the export's own hidden file or folder
     */
    public record Folder(String staging) implements Serializable, Closeable {
        static Folder beside(Path staging) throws IOException {
            Folder folder = new Folder(staging.toAbsolutePath().toString());
            Files.createDirectory(folder.path());
            return folder;
        }

        private Path path() {
            return Path.of(staging + "-pieces");
        }

        Path resolve(Piece piece) {
            return path().resolve(piece.name().toString());
        }

        /** A piece that will replace a file has that file's permissions from the start. */
        Path create(Piece piece) throws IOException {
            return Files.isRegularFile(Path.of(staging))
                    ? Files.copy(Path.of(staging), resolve(piece), StandardCopyOption.COPY_ATTRIBUTES)
                    : Files.createFile(resolve(piece));
        }

        @Override
        public void close() throws IOException {
            StagedFolder.delete(path());
        }
    }
}
