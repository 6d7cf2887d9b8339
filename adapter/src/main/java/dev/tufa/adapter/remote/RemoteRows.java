package dev.tufa.adapter.remote;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.tufa.exec.column.Cells;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Ranges;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams the result of one scan. The number of rows that it fetches at a time follows their size. */
final class RemoteRows implements BatchReader {
    private static final int FIRST_FETCH_ROWS = 16;
    private static final int MAX_FETCH_ROWS = 8192;
    private static final int FETCH_GROWTH = 4;
    private static final long BATCH_BYTES = 1 << 20;
    private static final int SHOWN_CHARACTERS = 60;

    private final RemoteTable table;
    private final RemoteQuery query;
    private final List<RemoteColumn> columns;
    private final Schema schema;
    private final Link link;
    private final Vector[] staged;
    private @Nullable ResultSet result;
    private int maxFetchRows = MAX_FETCH_ROWS;
    private int fetchRows = FIRST_FETCH_ROWS;
    private boolean ended;

    RemoteRows(RemoteTable table, RemoteQuery query, List<RemoteColumn> columns, Link link) {
        this.table = table;
        this.query = query;
        this.columns = columns;
        this.schema = RemoteTable.schemaOf(columns);
        this.link = link;
        this.staged = Vector.array(columns.size());
    }

    @Override
    public @Nullable MaterializedBatch next() {
        int rows = ended ? 0 : link.call(this::stage);
        if (ended) {
            close();
        }
        return rows == 0 ? null : MaterializedBatch.borrowing(schema, staged, rows);
    }

    @Override
    public boolean lendsColumns() {
        return true;
    }

    @Override
    public void close() {
        link.close();
    }

    private ResultSet start() throws SQLException {
        PreparedStatement statement = query.prepare(link);
        if (statement.getMaxRows() > 0) {
            maxFetchRows = Math.min(maxFetchRows, statement.getMaxRows()); // Some drivers refuse more.
            fetchRows = Math.min(fetchRows, maxFetchRows);
        }
        statement.setFetchSize(fetchRows);
        ResultSet rows = statement.executeQuery();
        for (int i = 0; i < columns.size(); i++) {
            if (!link.dialect().isUnchanged(columns.get(i), rows.getMetaData(), i + 1)) {
                throw new TufaException(
                        SqlState.SERIALIZATION_FAILURE,
                        "\"" + table.label() + "\" was altered while the statement ran; run it again");
            }
        }
        return rows;
    }

    private int stage(Link unused) throws SQLException {
        if (result == null) {
            result = start();
        }
        ResultSet rows = result;
        for (int i = 0; i < staged.length; i++) {
            staged[i].clear(schema.type(i));
        }
        int count = 0;
        long bytes = 0;
        for (; count < fetchRows && bytes < BATCH_BYTES; count++) {
            if (!rows.next()) {
                ended = true;
                return count;
            }
            for (int i = 0; i < staged.length; i++) {
                bytes += stageCell(rows, i);
            }
        }
        long fitting = BATCH_BYTES * count / Math.max(1, bytes);
        fetchRows = (int) Math.max(1, Math.min(fitting, Math.min(maxFetchRows, FETCH_GROWTH * fetchRows)));
        rows.setFetchSize(fetchRows);
        return count;
    }

    /** Returns about how many bytes the cell takes. */
    private int stageCell(ResultSet row, int index) throws SQLException {
        RemoteColumn column = columns.get(index);
        Type type = column.type();
        try {
            Object value = column.reader().read(row, index + 1);
            Object cell = Cells.toPhysical(type, value);
            if (cell instanceof Long word && type.kind().isDatetime() && !Ranges.holds(type, word)) {
                throw misfit(SqlState.DATETIME_OVERFLOW, row, index);
            }
            staged[index].appendPhysical(cell);
            return Long.BYTES
                    + (value instanceof String text ? text.length() : value instanceof byte[] all ? all.length : 0);
        } catch (TufaException e) {
            throw e.state() == SqlState.FEATURE_NOT_SUPPORTED
                    ? table.unreadable(column, e.state(), e.getMessage())
                    : misfit(e.state(), row, index);
        } catch (SQLException e) {
            if (Strings.nullToEmpty(e.getSQLState()).startsWith("22")) {
                throw misfit(SqlState.DATA_EXCEPTION, row, index);
            }
            throw e;
        }
    }

    private TufaException misfit(SqlState state, ResultSet row, int index) throws SQLException {
        String value = Ascii.truncate(String.valueOf(row.getString(index + 1)), SHOWN_CHARACTERS, "...");
        RemoteColumn column = columns.get(index);
        return table.unreadable(
                column,
                state == SqlState.DATATYPE_MISMATCH ? SqlState.DATA_EXCEPTION : state,
                "'" + value + "' does not fit " + column.type().sqlName() + " exactly");
    }
}
