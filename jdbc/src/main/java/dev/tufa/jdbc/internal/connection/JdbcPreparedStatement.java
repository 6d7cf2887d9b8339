package dev.tufa.jdbc.internal.connection;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.jdbc.internal.result.StrictResultSetMetaData;
import dev.tufa.jdbc.internal.value.Converter;
import dev.tufa.jdbc.internal.value.Errors;
import dev.tufa.jdbc.internal.value.JdbcType;
import dev.tufa.jdbc.internal.value.LegacyDates;
import dev.tufa.jdbc.internal.value.Parameters;
import dev.tufa.planner.parse.Script;
import dev.tufa.planner.session.Batch;
import dev.tufa.planner.session.Description;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/**
 * A statement with parameters. It keeps its text, not a plan: each run finds one in the database's cache, for the types
 * of the bound values and the tables as they then are.
 */
final class JdbcPreparedStatement extends StrictPreparedStatement {
    private static final Object UNSET = new Object();

    private final JdbcConnection owner;
    private final String sql;
    private final @Nullable Object[] values;
    private final boolean returnsRows;
    private @Nullable List<Type> parameterTypes;

    JdbcPreparedStatement(JdbcConnection connection, String sql, Description description, int type, int holdability)
            throws SQLException {
        super(connection, signatureOf(description), type, holdability);
        this.owner = connection;
        this.sql = sql;
        this.values = new Object[description.parameterCount()];
        this.returnsRows = description.returnsRows();
        Arrays.fill(values, UNSET);
    }

    private static Meta.Signature signatureOf(Description description) {
        Schema schema = description.schema();
        return JdbcType.signature(schema == null ? Schema.of() : schema, description.parameterCount());
    }

    @Override
    public boolean execute() throws SQLException {
        return runner.execute(sql, boundValues());
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return runner.query(sql, boundValues());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return runner.update(sql, boundValues());
    }

    @Override
    public void addBatch() throws SQLException {
        batch.add(new Batch.Entry(sql, boundValues()));
    }

    private List<@Nullable Object> boundValues() throws SQLException {
        checkOpen();
        for (int i = 0; i < values.length; i++) {
            if (values[i] == UNSET) {
                throw Errors.of(SqlState.PARAMETER_NOT_SET, "parameter " + (i + 1) + " has no value; set it first");
            }
        }
        return Arrays.asList(values.clone());
    }

    /** Describes the result for the tables as they now are and, once all are bound, for the parameters' values. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        if (!returnsRows) {
            return null;
        }
        boolean isBound = values.length > 0
                && !Arrays.asList(values).contains(UNSET)
                && Script.split(sql).size() == 1;
        Description now = Errors.guard(() -> isBound
                ? owner.session().describe(sql, boundValues())
                : owner.session().describe(sql));
        return now.schema() == null ? null : new StrictResultSetMetaData(signatureOf(now));
    }

    @Override
    protected AvaticaParameter getParameter(int number) throws SQLException {
        checkOpen();
        Errors.checkNumber(number, values.length, "parameter");
        if (parameterTypes == null) {
            parameterTypes = Errors.guard(() -> owner.session().parameterTypes(sql));
        }
        return parameterTypes.isEmpty()
                ? super.getParameter(number)
                : JdbcType.parameter(parameterTypes.get(number - 1));
    }

    @Override
    public void clearParameters() throws SQLException {
        checkOpen();
        Arrays.fill(values, UNSET);
    }

    @Override
    public void setObject(int number, @Nullable Object value) throws SQLException {
        checkOpen();
        values[Errors.checkNumber(number, values.length, "parameter") - 1] = Parameters.toLogical(value);
    }

    @Override
    public void setObject(int number, @Nullable Object value, int sqlType) throws SQLException {
        setObject(number, convert(number, value, sqlType));
    }

    @Override
    public void setObject(int number, @Nullable Object value, int sqlType, int scale) throws SQLException {
        Object converted = convert(number, value, sqlType);
        if (converted instanceof BigDecimal decimal && (sqlType == Types.DECIMAL || sqlType == Types.NUMERIC)) {
            converted = decimal.setScale(scale, RoundingMode.HALF_UP);
        }
        setObject(number, converted);
    }

    private @Nullable Object convert(int number, @Nullable Object value, int sqlType) throws SQLException {
        Object logical = Parameters.toLogical(value);
        if (logical == null) {
            return null;
        }
        return Parameters.convert(logical, sqlType, converter(number));
    }

    private Converter converter(int number) {
        return new Converter("parameter " + number, owner.session().settings().timeZone());
    }

    @Override
    public void setDate(int number, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setObject(number, value == null ? null : LegacyDates.toLogical(value, calendar));
    }

    @Override
    public void setTimestamp(int number, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        setObject(number, value == null ? null : LegacyDates.toLogical(value, calendar));
    }

    @Override
    public void setTime(int number, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        setObject(number, value == null ? null : LegacyDates.toLogical(value, calendar));
    }

    @Override
    public void setBinaryStream(int number, @Nullable InputStream stream, long length) throws SQLException {
        setObject(number, stream == null ? null : Parameters.read(stream, Errors.notNegative(length, "length")));
    }

    @Override
    public void setAsciiStream(int number, @Nullable InputStream stream, long length) throws SQLException {
        byte[] bytes = stream == null ? null : Parameters.read(stream, Errors.notNegative(length, "length"));
        setObject(number, bytes == null ? null : converter(number).ascii(new String(bytes, US_ASCII)));
    }

    @Override
    public void setCharacterStream(int number, @Nullable Reader reader, long length) throws SQLException {
        setObject(number, reader == null ? null : Parameters.read(reader, Errors.notNegative(length, "length")));
    }
}
