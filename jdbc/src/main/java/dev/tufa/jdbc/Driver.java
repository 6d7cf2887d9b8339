package dev.tufa.jdbc;

import static dev.tufa.planner.function.Version.MAJOR;
import static dev.tufa.planner.function.Version.MINOR;
import static dev.tufa.planner.function.Version.TEXT;

import dev.tufa.exec.error.SqlState;
import dev.tufa.jdbc.internal.connection.JdbcFactory;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.planner.session.Settings;
import dev.tufa.planner.session.WarmUp;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/** The JDBC driver for {@code jdbc:tufa:} URLs. It is registered as a service. */
public class Driver extends UnregisteredDriver {
    static {
        new Driver().register();
    }

    /** Makes a driver without registering it. */
    public Driver() {}

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        // Before Avatica's classes are loaded, so that the planner's are loaded meanwhile.
        WarmUp.start();
        return factory.newConnection(this, factory, url, properties == null ? new Properties() : properties);
    }

    @Override
    public boolean acceptsURL(@Nullable String url) throws SQLException {
        if (url == null) {
            throw Errors.of(SqlState.CONNECTION_REFUSED, "the URL is null");
        }
        return super.acceptsURL(url);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        return Settings.names().stream()
                .map(name -> new DriverPropertyInfo(name, properties == null ? null : properties.getProperty(name)))
                .toArray(DriverPropertyInfo[]::new);
    }

    @Override
    public Meta createMeta(AvaticaConnection connection) {
        return JdbcFactory.newMeta(connection);
    }

    @Override
    protected AvaticaFactory createFactory() {
        return new JdbcFactory();
    }

    @Override
    protected DriverVersion createDriverVersion() {
        return new DriverVersion("Tufa JDBC driver", TEXT, "Tufa", TEXT, false, MAJOR, MINOR, MAJOR, MINOR);
    }

    @Override
    protected String getConnectStringPrefix() {
        return JdbcFactory.URL_PREFIX;
    }
}
