package dev.tufa.adapter.remote;

import dev.tufa.exec.type.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A column of another database: the type that it has here, how to read it, and what may be asked of it there. */
record RemoteColumn(String name, Type type, Reader reader, Comparison comparison) {
    /** Reads one cell of the current row. */
    interface Reader {
        /** Returns a logical value, which may still not fit the column's type. */
        @Nullable
        Object read(ResultSet row, int column) throws SQLException;
    }

    /** How the other database's comparisons of a column relate to ours. */
    enum Comparison {
        /** They give the same answers. */
        SAME,
        /** Values that are equal here are equal there, but others may be too, as under a collation. */
        LOOSE_EQUALITY,
        /** It agrees only on which values are NULL. */
        NULLS_ONLY,
        /** Nothing is known: a row of NULL fields, for one, may count as NULL. */
        UNKNOWN
    }

    /** Returns a column that is read as its driver prints it. */
    static RemoteColumn text(String name) {
        return new RemoteColumn(name, Type.VARCHAR, ResultSet::getString, Comparison.UNKNOWN);
    }

    RemoteColumn compared(Comparison how) {
        return new RemoteColumn(name, type, reader, how);
    }
}
