package dev.tufa.jdbc.internal.connection;

import static java.util.Objects.requireNonNull;

import dev.tufa.planner.session.Database;
import dev.tufa.planner.session.Session;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Shares named and durable databases within the JVM, and closes each with its last connection. A durable one holds its
 * folder's writer lock while it has a connection that is not read-only.
 */
final class OpenDatabases {
    private static final Map<Location, Shared> SHARED = new ConcurrentHashMap<>();

    private OpenDatabases() {}

    static Session connect(Url url) {
        if (url.location() instanceof Location.Private) {
            return Database.open(url.settings()).connect(url.settings());
        }
        Session session = null;
        while (session == null) {
            session = SHARED.computeIfAbsent(url.location(), Shared::new).connect(url);
        }
        return session;
    }

    static void disconnect(Url url, Session session) {
        try {
            session.close();
        } finally {
            if (url.location() instanceof Location.Private) {
                session.database().close();
            } else {
                requireNonNull(SHARED.get(url.location())).disconnect(url);
            }
        }
    }

    /** Opening and closing hold only this monitor, so that a slow disk holds up no other database. */
    private static final class Shared {
        private final Location location;
        private @Nullable Database database;
        private int connections;
        private int writers;
        private boolean retired;

        Shared(Location location) {
            this.location = location;
        }

        /** Returns null if the database was closed while the caller waited. */
        synchronized @Nullable Session connect(Url url) {
            if (retired) {
                return null;
            }
            try {
                Session session = database == null ? open(url) : join(database, url);
                connections++;
                writers += url.settings().readOnly() ? 0 : 1;
                return session;
            } finally {
                if (connections == 0) {
                    retire();
                }
            }
        }

        private Session open(Url url) {
            database = Database.open(location instanceof Location.Folder folder ? folder.path() : null, url.settings());
            return database.connect(url.settings());
        }

        private Session join(Database open, Url url) {
            Session session = open.connect(url.settings());
            try {
                if (writers == 0 && !url.settings().readOnly()) {
                    open.startWriting();
                }
                return session;
            } catch (RuntimeException e) {
                session.close();
                throw e;
            }
        }

        synchronized void disconnect(Url url) {
            if (--connections == 0) {
                retire();
            } else if (!url.settings().readOnly() && --writers == 0) {
                requireNonNull(database).stopWriting();
            }
        }

        private void retire() {
            retired = true;
            try {
                if (database != null) {
                    database.close();
                }
            } finally {
                SHARED.remove(location);
            }
        }
    }
}
