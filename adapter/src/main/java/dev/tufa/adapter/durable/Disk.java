package dev.tufa.adapter.durable;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The file operations on one folder, which tests replace with ones that fail. Thread-safe. What is written may be lost
 * or torn until its file is synced, and a change of the folder's entries may be lost until the folder is.
 */
interface Disk {
    Path folder();

    /** Makes the folder if there is none, and syncs the entries that lead to it. */
    void createFolder() throws IOException;

    /** Returns the names in the folder, or none if there is no folder. */
    List<String> list() throws IOException;

    /** Returns a file's length, or -1 if there is no such file. */
    long size(String name) throws IOException;

    /** Opens a file, and throws {@link java.nio.file.NoSuchFileException} if there is none. */
    File openToRead(String name) throws IOException;

    /** Opens a file to read and write, and makes it if there is none. */
    File openToWrite(String name) throws IOException;

    /** Replaces one file with another, atomically. */
    void rename(String from, String to) throws IOException;

    /** Deletes a file, if it exists. */
    void delete(String name) throws IOException;

    void syncFolder() throws IOException;

    long freeBytes() throws IOException;

    /** An open file, for one thread at a time. An interrupt neither closes it nor cuts an operation short. */
    interface File extends Closeable {
        long size() throws IOException;

        /** Reads so many bytes, and throws {@link java.io.EOFException} if the file ends before them. */
        byte[] read(long offset, int length) throws IOException;

        void write(long offset, byte[] bytes) throws IOException;

        void truncate(long size) throws IOException;

        void sync() throws IOException;
    }
}
