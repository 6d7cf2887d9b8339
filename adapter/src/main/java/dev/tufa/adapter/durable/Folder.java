package dev.tufa.adapter.durable;

import dev.tufa.exec.error.IoErrors;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A database's {@link Disk}, with its failures put into words. It remembers one that makes writing unsafe. */
final class Folder {
    private final Disk disk;
    private volatile @Nullable TufaException doubt;

    Folder(Disk disk) {
        this.disk = disk;
    }

    Path path() {
        return disk.folder();
    }

    String pathOf(String name) {
        return path().resolve(name).toString();
    }

    void create() {
        run("create", "", disk::createFolder);
    }

    List<String> list() {
        return call("list", "", disk::list);
    }

    /** Returns a file's length, or -1 if there is no such file. */
    long size(String name) {
        return call("read", name, () -> disk.size(name));
    }

    long freeBytes() {
        return call("measure", "", disk::freeBytes);
    }

    /** Opens a file that the database needs, so that it is damage if there is none. */
    File openToRead(String name) {
        return new File(name, call("read", name, () -> disk.openToRead(name)));
    }

    File openToWrite(String name) {
        return new File(name, call("write", name, () -> disk.openToWrite(name)));
    }

    void rename(String from, String to) {
        run("replace", to, () -> disk.rename(from, to));
    }

    /** Deletes a file that nothing needs, and returns whether that worked. If not, it only wastes space for now. */
    boolean tryDelete(String name) {
        try {
            disk.delete(name);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    void sync() {
        orDoubt(() -> run("sync", "", disk::syncFolder));
    }

    /**
     * Runs a step whose failure leaves it unknown what the disk holds. A sync is one: the system may drop the pages that
     * it could not write, and report success the next time.
     */
    void orDoubt(Runnable step) {
        try {
            step.run();
        } catch (TufaException e) {
            throw doubt(e);
        }
    }

    /** Refuses all writes from now on, and returns the error that says so. */
    TufaException doubt(TufaException cause) {
        TufaException first = Objects.requireNonNullElse(doubt, cause);
        doubt = first;
        return refusal(first);
    }

    boolean isInDoubt() {
        return doubt != null;
    }

    void checkWritable() {
        TufaException cause = doubt;
        if (cause != null) {
            throw refusal(cause);
        }
    }

    private static TufaException refusal(TufaException cause) {
        return new TufaException(
                cause.state(),
                cause.getMessage() + "; the database refuses writes until it is reopened, which will also show whether"
                        + " the commit that met this failure has lasted",
                cause);
    }

    /** Forgets the failure, before a recovery that trusts nothing unsynced. */
    void clearDoubt() {
        doubt = null;
    }

    TufaException readOnly() {
        return new TufaException(
                SqlState.READ_ONLY,
                "the database in '%s' is open read-only; connect without read_only to change it".formatted(path()));
    }

    TufaException damaged(String name, String problem) {
        return new TufaException(
                SqlState.DATA_CORRUPTED,
                "the database file '%s' is damaged: %s; restore the folder from a backup"
                        .formatted(pathOf(name), problem));
    }

    private void run(String verb, String name, Step step) {
        call(verb, name, () -> {
            step.run();
            return true;
        });
    }

    private <T> T call(String verb, String name, Call<T> call) {
        try {
            return call.run();
        } catch (IOException e) {
            if (e instanceof EOFException) {
                throw damaged(name, "it is cut short");
            } else if (e instanceof NoSuchFileException && verb.equals("read")) {
                throw damaged(name, "it is missing");
            }
            SqlState state = IoErrors.state(e);
            String problem = e instanceof NotDirectoryException ? "it is not a folder" : IoErrors.cause(e);
            String advice = state == SqlState.DISK_FULL ? "; free some space on that disk" : "";
            throw new TufaException(state, "cannot %s '%s': %s%s".formatted(verb, pathOf(name), problem, advice), e);
        }
    }

    private interface Step {
        void run() throws IOException;
    }

    private interface Call<T> {
        T run() throws IOException;
    }

    /** An open file of the folder; see {@link Disk.File}. */
    final class File implements AutoCloseable {
        private final String name;
        private final Disk.File file;

        private File(String name, Disk.File file) {
            this.name = name;
            this.file = file;
        }

        String path() {
            return pathOf(name);
        }

        long size() {
            return call("read", name, file::size);
        }

        byte[] read(long offset, int length) {
            return call("read", name, () -> file.read(offset, length));
        }

        void write(long offset, byte[] bytes) {
            run("write", name, () -> file.write(offset, bytes));
        }

        void truncate(long size) {
            run("truncate", name, () -> file.truncate(size));
        }

        void sync() {
            orDoubt(() -> run("sync", name, file::sync));
        }

        /** Syncs what another process wrote, and returns false where a reader may not. */
        boolean trySync() {
            try {
                file.sync();
                return true;
            } catch (IOException e) {
                return false;
            }
        }

        TufaException damaged(String problem) {
            return Folder.this.damaged(name, problem);
        }

        @Override
        public void close() {
            try {
                file.close();
            } catch (IOException e) {
                // Nothing is lost: whatever counts on this file's contents has synced it.
            }
        }
    }
}
