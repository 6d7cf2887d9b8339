package dev.tufa.jdbc.internal.connection;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tufa.planner.session.Database;
import dev.tufa.planner.session.Session;
import java.util.HashMap;
import java.util.Map;

/** Shares named databases within the JVM, and closes each database with its last connection. */
final class OpenDatabases {
    private static final Map<String, Database> BY_NAME = new HashMap<>();
    private static final Multiset<String> CONNECTIONS = HashMultiset.create();

    private OpenDatabases() {}

    static Session connect(Url url) {
        String name = url.sharedName();
        if (name == null) {
            return Database.open(url.settings()).connect(url.settings());
        }
        synchronized (BY_NAME) {
            Session session = BY_NAME.computeIfAbsent(name, absent -> Database.open(url.settings()))
                    .connect(url.settings());
            CONNECTIONS.add(name);
            return session;
        }
    }

    static void disconnect(Url url, Session session) {
        session.close();
        String name = url.sharedName();
        if (name == null || release(name)) {
            session.database().close();
        }
    }

    /** Returns whether this was the last connection. */
    private static boolean release(String name) {
        synchronized (BY_NAME) {
            CONNECTIONS.remove(name);
            return !CONNECTIONS.contains(name) && BY_NAME.remove(name) != null;
        }
    }
}
