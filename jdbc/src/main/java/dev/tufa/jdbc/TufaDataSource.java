package dev.tufa.jdbc;

import dev.tufa.exec.error.SqlState;
import dev.tufa.jdbc.internal.value.Errors;
import java.io.PrintWriter;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Opens connections to one URL, for pools and frameworks that are configured with a bean. It pools nothing. Settings go
 * in the URL. Give it a folder or {@code jdbc:tufa:mem:NAME} if its connections are to share a database.
 */
public final class TufaDataSource implements DataSource, Serializable {
    private static final long serialVersionUID = 1;

    private volatile @Nullable String url;
    private volatile int loginTimeoutSeconds;
    private transient volatile @Nullable PrintWriter logWriter;

    /** Makes a data source whose URL is yet to be set. */
    public TufaDataSource() {}

    public TufaDataSource(String url) {
        this.url = url;
    }

    public @Nullable String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    @Override
    public Connection getConnection() throws SQLException {
        String target = url;
        Connection connection = target == null ? null : new Driver().connect(target, null);
        if (connection == null) {
            throw Errors.of(SqlState.CONNECTION_REFUSED, "the data source needs a URL that begins with jdbc:tufa:");
        }
        return connection;
    }

    /** Ignores both arguments, since Tufa has no users. */
    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        return getConnection();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    /** Keeps a writer, to which Tufa logs nothing. */
    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeoutSeconds;
    }

    /** Keeps a timeout, which has no effect: there is no server to wait for. */
    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeoutSeconds = seconds;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("Tufa does not log", SqlState.FEATURE_NOT_SUPPORTED.code());
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return Errors.unwrap(this, type);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
