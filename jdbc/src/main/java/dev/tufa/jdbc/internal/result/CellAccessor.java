package dev.tufa.jdbc.internal.result;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.value.Decimals;
import dev.tufa.exec.value.Utf8;
import dev.tufa.exec.value.ValueFormatter;
import dev.tufa.exec.value.Zone;
import dev.tufa.jdbc.internal.value.Converter;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column at the cursor's row. The getters that suit the column's type are here, and read primitive arrays;
 * all others convert the boxed value. One class serves every type, so that the JIT can inline each getter.
 */
final class CellAccessor extends ConvertingAccessor {
    private static final int MAX_DECODED_ENTRIES = 4096;

    private final RowCursor cursor;
    private final Kind kind;
    private final boolean isInteger;
    private final boolean isFloating;
    private final boolean isOwnObject;
    private final int scale;
    private final ValueFormatter formatter;
    private final Vector scratch = new Vector();
    private Vector vector = scratch;
    private @Nullable Dictionary decodedFrom;
    private @Nullable String[] decoded = {};

    CellAccessor(RowCursor cursor, Field field, ZoneId zone) {
        super(field.type(), new Converter("column \"" + field.name() + "\"", zone));
        this.cursor = cursor;
        this.formatter = new ValueFormatter(new Zone(zone));
        this.kind = field.type().kind();
        this.isInteger = kind.isInteger();
        this.isFloating = kind.isFloating();
        this.isOwnObject = kind.isNumeric() || kind == Kind.VARCHAR || kind == Kind.BOOLEAN;
        this.scale = field.type().scale();
    }

    void load(MaterializedBatch batch, int column) {
        vector = batch.read(column, scratch);
        Dictionary dictionary = vector.dictionary();
        if (dictionary != decodedFrom) {
            boolean repeats = dictionary != null && dictionary.size() <= Math.min(MAX_DECODED_ENTRIES, vector.count());
            decodedFrom = repeats ? dictionary : null;
            decoded = new String[decodedFrom == null ? 0 : decodedFrom.size()];
        }
    }

    private boolean readNull() {
        return cursor.noteNull(vector.isNull(cursor.row()));
    }

    private long word() {
        return vector.words()[cursor.row()];
    }

    @Override
    long getLong() throws SQLException {
        if (isInteger) {
            return readNull() ? 0 : word();
        }
        return super.getLong();
    }

    @Override
    double getDouble() throws SQLException {
        if (isFloating) {
            return readNull() ? 0 : Double.longBitsToDouble(word());
        }
        return super.getDouble();
    }

    @Override
    @Nullable
    String getString() {
        if (readNull()) {
            return null;
        }
        if (kind == Kind.VARCHAR) {
            return text();
        }
        return formatter.text(vector.type(), vector, cursor.row());
    }

    @Override
    @Nullable
    Object getObject() throws SQLException {
        return isOwnObject ? value() : super.getObject();
    }

    @Override
    @Nullable
    Object value() {
        if (readNull()) {
            return null;
        }
        return switch (kind) {
            case BOOLEAN -> word() != 0;
            // JDBC maps TINYINT and SMALLINT to Integer.
            case TINYINT, SMALLINT, INTEGER -> (int) word();
            case BIGINT -> word();
            case REAL -> (float) Double.longBitsToDouble(word());
            case DOUBLE -> Double.longBitsToDouble(word());
            case DECIMAL -> Decimals.toBigDecimal(vector.high(cursor.row()), word(), scale);
            case VARCHAR -> text();
            case DATE -> LocalDate.ofEpochDay(word());
            case TIMESTAMP, TIMESTAMP_TZ, TIME, VARBINARY, UUID, INTERVAL, LIST, MAP, STRUCT ->
                vector.value(cursor.row());
        };
    }

    private String text() {
        if (decodedFrom == null) {
            return decode();
        }
        int code = (int) word();
        String text = decoded[code];
        if (text == null) {
            text = decode();
            decoded[code] = text;
        }
        return text;
    }

    private String decode() {
        return Utf8.decode(vector.bytes(), vector.starts()[cursor.row()], vector.ends()[cursor.row()]);
    }
}
