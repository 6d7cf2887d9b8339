package dev.tufa.jdbc.internal.connection;

import dev.tufa.jdbc.internal.metadata.CatalogMeta;
import dev.tufa.jdbc.internal.metadata.StrictDatabaseMetaData;
import dev.tufa.jdbc.internal.result.StrictResultSetMetaData;
import dev.tufa.jdbc.internal.value.Errors;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Properties;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaSpecificDatabaseMetaData;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.UnregisteredDriver;

/** Tells Avatica which JDBC objects to make. */
public final class JdbcFactory implements AvaticaFactory {
    public static final String URL_PREFIX = Url.PREFIX;

    /** Makes the listings of a connection, which is still being constructed. */
    public static Meta newMeta(AvaticaConnection connection) {
        return new CatalogMeta(connection, ((JdbcConnection) connection)::session);
    }

    @Override
    public int getJdbcMajorVersion() {
        return 4;
    }

    @Override
    public int getJdbcMinorVersion() {
        return 3;
    }

    @Override
    public AvaticaConnection newConnection(
            UnregisteredDriver driver, AvaticaFactory factory, String url, Properties properties) throws SQLException {
        return Errors.guard(() -> new JdbcConnection(driver, factory, url, Url.parse(url, properties)));
    }

    @Override
    public AvaticaSpecificDatabaseMetaData newDatabaseMetaData(AvaticaConnection connection) {
        return new StrictDatabaseMetaData(connection, ((JdbcConnection) connection)::hasFolder);
    }

    @Override
    public AvaticaStatement newStatement(
            AvaticaConnection connection, Meta.StatementHandle handle, int type, int concurrency, int holdability) {
        return new JdbcStatement((JdbcConnection) connection, type, holdability);
    }

    @Override
    public ResultSetMetaData newResultSetMetaData(AvaticaStatement statement, Meta.Signature signature) {
        return new StrictResultSetMetaData(signature);
    }

    @Override
    public AvaticaPreparedStatement newPreparedStatement(
            AvaticaConnection connection,
            Meta.StatementHandle handle,
            Meta.Signature signature,
            int type,
            int concurrency,
            int holdability) {
        throw new UnsupportedOperationException("JdbcConnection prepares statements");
    }

    @Override
    public AvaticaResultSet newResultSet(
            AvaticaStatement statement, QueryState state, Meta.Signature signature, TimeZone zone, Meta.Frame frame) {
        throw new UnsupportedOperationException("StatementRunner opens results");
    }
}
