package dev.tufa.adapter.durable;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A folder in memory that knows what has not been synced, and can show what a crash at this moment might leave. */
final class SimulatedDisk implements Disk {
    /** The operations that change something. */
    enum Operation {
        CREATE,
        WRITE,
        TRUNCATE,
        SYNC,
        RENAME,
        DELETE,
        SYNC_FOLDER
    }

    /** Hears of each operation before it happens, and fails it by throwing. */
    interface Watcher {
        void before(Operation operation, String name) throws IOException;
    }

    /** A write, or without bytes a truncation. */
    private static final class Edit {
        final int offset;
        final byte @Nullable [] bytes;

        Edit(long offset, byte @Nullable [] bytes) {
            this.offset = (int) offset;
            this.bytes = bytes;
        }

        byte[] applyTo(byte[] contents) {
            if (bytes == null) {
                return Arrays.copyOf(contents, offset);
            }
            byte[] edited = Arrays.copyOf(contents, Math.max(contents.length, offset + bytes.length));
            System.arraycopy(bytes, 0, edited, offset, bytes.length);
            return edited;
        }

        /** Returns the contents with this edit cut short, or with a stretch of it never written. */
        byte[] tear(byte[] contents, Random random) {
            if (bytes == null) {
                return contents;
            }
            int from = random.nextInt(bytes.length + 1);
            byte[] torn = new Edit(offset, Arrays.copyOf(bytes, from)).applyTo(contents);
            int to = from + random.nextInt(bytes.length - from + 1);
            return random.nextBoolean()
                    ? torn
                    : new Edit(offset + to, Arrays.copyOfRange(bytes, to, bytes.length)).applyTo(torn);
        }
    }

    private static final class Inode {
        byte[] cached = new byte[0];
        byte[] synced = new byte[0];
        final List<Edit> unsynced = new ArrayList<>();

        void edit(Edit edit) {
            cached = edit.applyTo(cached);
            unsynced.add(edit);
        }
    }

    /** A change of the folder's entries, which happens whole or not at all. */
    private record Link(
            @Nullable String removed,
            @Nullable String added,
            @Nullable Inode file) {
        void applyTo(Map<String, Inode> entries) {
            if (removed != null) {
                entries.remove(removed);
            }
            if (added != null) {
                entries.put(added, requireNonNull(file));
            }
        }
    }

    private final Map<String, Inode> entries = new TreeMap<>();
    private final Map<String, Inode> syncedEntries = new TreeMap<>();
    private final List<Link> unsyncedLinks = new ArrayList<>();

    Watcher watcher = (operation, name) -> {};
    /** Says which syncs do nothing, by the name of the file or "" for the folder, to show that a test can fail. */
    Predicate<String> skipsSync = name -> false;

    long freeBytes = Long.MAX_VALUE;
    long bytesRead;
    long bytesWritten;
    int openFiles;

    /** Returns what a killed process leaves: everything, though no more of it is synced than before. */
    SimulatedDisk afterKill() {
        SimulatedDisk copy = new SimulatedDisk();
        Map<Inode, Inode> copies = new HashMap<>();
        UnaryOperator<Inode> copyOf = original -> copies.computeIfAbsent(original, file -> {
            Inode same = new Inode();
            same.cached = file.cached;
            same.synced = file.synced;
            same.unsynced.addAll(file.unsynced);
            return same;
        });
        entries.forEach((name, file) -> copy.entries.put(name, copyOf.apply(file)));
        syncedEntries.forEach((name, file) -> copy.syncedEntries.put(name, copyOf.apply(file)));
        for (Link link : unsyncedLinks) {
            copy.unsyncedLinks.add(
                    new Link(link.removed(), link.added(), link.file() == null ? null : copyOf.apply(link.file())));
        }
        return copy;
    }

    /** Returns what a power cut leaves: all that was synced, and each other change whole with the given chance. */
    SimulatedDisk afterPowerCut(double chance, Random random) {
        Map<String, Inode> left = new TreeMap<>(syncedEntries);
        unsyncedLinks.stream().filter(link -> random.nextDouble() < chance).forEach(link -> link.applyTo(left));
        SimulatedDisk copy = new SimulatedDisk();
        left.forEach((name, file) -> {
            byte[] bytes = file.synced;
            for (Edit edit : file.unsynced) {
                if (random.nextDouble() < chance) {
                    bytes = edit.applyTo(bytes);
                } else if (random.nextDouble() < chance) {
                    bytes = edit.tear(bytes, random);
                }
            }
            copy.put(name, bytes);
        });
        return copy;
    }

    byte[] get(String name) {
        return requireNonNull(entries.get(name)).cached.clone();
    }

    /** Makes or replaces a file, synced. */
    void put(String name, byte[] bytes) {
        Inode file = new Inode();
        file.cached = bytes;
        file.synced = bytes;
        entries.put(name, file);
        syncedEntries.put(name, file);
    }

    long totalBytes() {
        return entries.values().stream().mapToLong(file -> file.cached.length).sum();
    }

    @Override
    public Path folder() {
        return Path.of("simulated");
    }

    @Override
    public void createFolder() throws IOException {
        watcher.before(Operation.CREATE, "");
    }

    @Override
    public List<String> list() {
        return List.copyOf(entries.keySet());
    }

    @Override
    public long size(String name) {
        Inode file = entries.get(name);
        return file == null ? -1 : file.cached.length;
    }

    @Override
    public Disk.File openToRead(String name) throws IOException {
        Inode file = entries.get(name);
        if (file == null) {
            throw new NoSuchFileException(name);
        }
        return new OpenFile(name, file);
    }

    @Override
    public Disk.File openToWrite(String name) throws IOException {
        if (!entries.containsKey(name)) {
            watcher.before(Operation.CREATE, name);
            link(new Link(null, name, new Inode()));
        }
        return openToRead(name);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        watcher.before(Operation.RENAME, to);
        link(new Link(from, to, entries.get(from)));
    }

    @Override
    public void delete(String name) throws IOException {
        if (entries.containsKey(name)) {
            watcher.before(Operation.DELETE, name);
            link(new Link(name, null, null));
        }
    }

    private void link(Link link) {
        link.applyTo(entries);
        unsyncedLinks.add(link);
    }

    @Override
    public void syncFolder() throws IOException {
        watcher.before(Operation.SYNC_FOLDER, "");
        if (!skipsSync.test("")) {
            unsyncedLinks.forEach(link -> link.applyTo(syncedEntries));
            unsyncedLinks.clear();
        }
    }

    @Override
    public long freeBytes() {
        return freeBytes;
    }

    private final class OpenFile implements Disk.File {
        private final String name;
        private final Inode file;

        OpenFile(String name, Inode file) {
            this.name = name;
            this.file = file;
            openFiles++;
        }

        @Override
        public long size() {
            return file.cached.length;
        }

        @Override
        public byte[] read(long offset, int length) throws IOException {
            if (offset + length > size()) {
                throw new EOFException();
            }
            bytesRead += length;
            return Arrays.copyOfRange(file.cached, (int) offset, (int) offset + length);
        }

        @Override
        public void write(long offset, byte[] bytes) throws IOException {
            try {
                watcher.before(Operation.WRITE, name);
            } catch (IOException e) {
                file.edit(new Edit(offset, Arrays.copyOf(bytes, bytes.length / 2)));
                throw e;
            }
            bytesWritten += bytes.length;
            file.edit(new Edit(offset, bytes.clone()));
        }

        @Override
        public void truncate(long size) throws IOException {
            watcher.before(Operation.TRUNCATE, name);
            file.edit(new Edit(size, null));
        }

        @Override
        public void sync() throws IOException {
            try {
                watcher.before(Operation.SYNC, name);
            } catch (IOException e) {
                // As on Linux, the cache goes on showing what could not be written, and no later sync writes it.
                file.unsynced.clear();
                throw e;
            }
            if (!skipsSync.test(name)) {
                file.unsynced.forEach(edit -> file.synced = edit.applyTo(file.synced));
                file.unsynced.clear();
            }
        }

        @Override
        public void close() {
            openFiles--;
        }
    }
}
