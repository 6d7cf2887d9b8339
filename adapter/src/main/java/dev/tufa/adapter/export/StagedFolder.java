package dev.tufa.adapter.export;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.adapter.fileset.Format;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A folder of partitions. A new one appears in a single rename. In one that exists, the partitions are exchanged by a
 * rename each, which are undone if one fails; whatever else it holds is left alone.
 */
final class StagedFolder implements Destination {
    private final String name;
    private final boolean overwrite;
    private final Path target;
    private final Path staging;

    StagedFolder(String name, boolean overwrite) throws IOException {
        this.name = name;
        this.overwrite = overwrite;
        this.target = Destination.resolve(name);
        earlierPartitions();
        this.staging = Files.createDirectory(
                Destination.hiddenIn(Files.exists(target) ? target : requireNonNull(target.getParent())));
    }

    /** Returns the folders that this export replaces, or throws if it may not. */
    private List<Path> earlierPartitions() throws IOException {
        if (!Files.exists(target)) {
            return List.of();
        } else if (!Files.isDirectory(target)) {
            throw new TufaException(
                    SqlState.WRONG_OBJECT_TYPE, "'%s' is a file, but PARTITION_BY writes a folder".formatted(name));
        }
        List<Path> present = children(target).stream()
                .filter(child -> !nameOf(child).startsWith(HIDDEN_PREFIX))
                .toList();
        if (!overwrite && !present.isEmpty()) {
            throw new TufaException(
                    SqlState.DUPLICATE_FILE,
                    "folder '%s' is not empty; give OVERWRITE to replace its partitions".formatted(name));
        }
        List<Path> partitions = present.stream()
                .filter(child -> isPartitionName(child) && Files.isDirectory(child))
                .toList();
        for (Path partition : partitions) {
            checkOnlyData(partition);
        }
        return partitions;
    }

    private void checkOnlyData(Path path) throws IOException {
        if (isPartitionName(path) && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : children(path)) {
                checkOnlyData(child);
            }
        } else if (!Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS) || !isData(nameOf(path))) {
            throw new TufaException(
                    SqlState.DUPLICATE_FILE,
                    "OVERWRITE would delete '%s', which no export wrote; move it away".formatted(path));
        }
    }

    /** Spark adds checksums to its files, and macOS its own notes to any folder. */
    private static boolean isData(String fileName) {
        return Format.hasExtension(fileName) || fileName.endsWith(".crc") || fileName.equals(".DS_Store");
    }

    private static boolean isPartitionName(Path path) {
        return nameOf(path).indexOf('=') > 0;
    }

    private static String nameOf(Path path) {
        return String.valueOf(path.getFileName());
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        }
    }

    @Override
    public Path staging() {
        return staging;
    }

    @Override
    public void publish() throws IOException {
        // Two exports to one folder must not mix their partitions.
        synchronized (StagedFolder.class) {
            List<Path> earlier = earlierPartitions();
            if (Files.exists(target)) {
                exchange(earlier);
            } else {
                Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    /** The earlier partitions wait in a folder of their own, which stays if they cannot be put back. */
    private void exchange(List<Path> earlier) throws IOException {
        Path replaced = Files.createDirectory(Destination.hiddenIn(target));
        Deque<Map.Entry<Path, Path>> moves = new ArrayDeque<>();
        try {
            for (Path partition : earlier) {
                moves.push(Map.entry(partition, Files.move(partition, replaced.resolve(partition.getFileName()))));
            }
            for (Path partition : children(staging)) {
                moves.push(Map.entry(partition, Files.move(partition, target.resolve(partition.getFileName()))));
            }
        } catch (IOException e) {
            for (Map.Entry<Path, Path> move : moves) {
                Files.move(move.getValue(), move.getKey());
            }
            Files.delete(replaced);
            throw e;
        }
        delete(replaced);
    }

    static void delete(Path folder) throws IOException {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(staging)) {
            delete(staging);
        }
    }
}
