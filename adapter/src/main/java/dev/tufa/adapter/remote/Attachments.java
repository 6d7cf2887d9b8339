package dev.tufa.adapter.remote;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The databases that one of ours has attached. Thread-safe. */
public final class Attachments implements AutoCloseable {
    private volatile List<AttachedDatabase> databases = List.of();
    private boolean closed;

    /** Returns the databases that are attached now, ordered by name. */
    public List<AttachedDatabase> list() {
        return databases;
    }

    /** Returns the one of these databases that has a name, in any case. */
    public static @Nullable AttachedDatabase find(List<AttachedDatabase> databases, String name) {
        return databases.stream()
                .filter(database -> database.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    /** Takes a database over. If its name is in use, closes it and returns false. */
    public synchronized boolean add(AttachedDatabase database) {
        if (closed || find(databases, database.name()) != null) {
            database.close();
            return false;
        }
        databases = Stream.concat(databases.stream(), Stream.of(database))
                .sorted(Comparator.comparing(AttachedDatabase::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
        return true;
    }

    /** Closes a database, and returns whether there was one of this name. */
    public synchronized boolean remove(String name) {
        AttachedDatabase found = find(databases, name);
        if (found == null) {
            return false;
        }
        databases = databases.stream().filter(other -> !other.equals(found)).toList();
        found.close();
        return true;
    }

    @Override
    public synchronized void close() {
        closed = true;
        databases.forEach(AttachedDatabase::close);
        databases = List.of();
    }
}
