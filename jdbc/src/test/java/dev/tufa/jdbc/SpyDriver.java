package dev.tufa.jdbc;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Stands between Tufa and a real driver, and notes what is sent. Each has a URL of its own. */
final class SpyDriver implements java.sql.Driver, AutoCloseable {
    private static final AtomicInteger COUNT = new AtomicInteger();

    final String url = "jdbc:spy:" + COUNT.incrementAndGet();
    final List<String> statements = new CopyOnWriteArrayList<>();
    final List<Connection> connections = new CopyOnWriteArrayList<>();
    final AtomicLong rowsRead = new AtomicLong();

    /** Answers to give in place of the real driver's, by method name. */
    final Map<String, Object> answers = new ConcurrentHashMap<>();

    /** Runs before each statement is prepared. */
    volatile Listener beforePrepare = sql -> {};

    private final String realUrl;

    interface Listener {
        void accept(String sql) throws SQLException;
    }

    private SpyDriver(String realUrl) {
        this.realUrl = realUrl;
    }

    static SpyDriver register(String realUrl) throws SQLException {
        SpyDriver spy = new SpyDriver(realUrl);
        DriverManager.registerDriver(spy);
        return spy;
    }

    /** Returns the last statement, without its quotes and its table's schema, in lower case. */
    String lastQuery() {
        return statements
                .get(statements.size() - 1)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\"public\"\\.|\"|\\bt\\.", "")
                .replace("fetch first ? rows only", "limit ?");
    }

    int openConnections() throws SQLException {
        int open = 0;
        for (Connection connection : connections) {
            open += connection.isClosed() ? 0 : 1;
        }
        return open;
    }

    @Override
    public @Nullable Connection connect(String given, Properties properties) throws SQLException {
        if (!acceptsURL(given)) {
            return null;
        }
        Connection real = DriverManager.getConnection(realUrl, properties);
        connections.add(real);
        return (Connection) watch(Connection.class, real);
    }

    private Object watch(Class<?> type, Object real) {
        return Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals("prepareStatement")) {
                        statements.add((String) arguments[0]);
                        beforePrepare.accept((String) arguments[0]);
                        rowsRead.set(0);
                    } else if (answers.containsKey(method.getName())) {
                        return answers.get(method.getName());
                    }
                    Object result;
                    try {
                        result = method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                    if (method.getName().equals("next") && (Boolean) result) {
                        rowsRead.incrementAndGet();
                    }
                    Class<?> returned = method.getReturnType();
                    boolean watched = result != null
                            && returned.isInterface()
                            && returned.getPackageName().equals("java.sql");
                    return watched ? watch(returned, result) : result;
                });
    }

    @Override
    public boolean acceptsURL(String given) {
        return given.equals(url);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String given, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public void close() throws SQLException {
        DriverManager.deregisterDriver(this);
    }
}
