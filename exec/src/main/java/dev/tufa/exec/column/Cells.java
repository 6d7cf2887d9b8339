package dev.tufa.exec.column;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Converts single values between their physical and logical forms.
 *
 * <p>Physical cells: Boolean; Long for integers, dates, timestamps and unscaled decimals of up to 18 digits;
 * BigInteger for wider decimals; Double for REAL and DOUBLE; String; Binary; UUID; Interval; a List of cells for a list or a struct; and a List
 * of two-item Lists for a map. Logical values: Boolean, Byte, Short, Integer, Long, Float, Double, BigDecimal, String,
 * Binary, UUID, LocalDate, LocalDateTime, Instant, LocalTime (whose MAX is 24:00), Interval, List, and Map (for a struct, keyed by field name).
 */
public final class Cells {
    static final long MICROS_PER_SECOND = 1_000_000;
    static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    private Cells() {}

    /** Returns the logical value of a physical cell. */
    public static @Nullable Object toLogical(Type type, @Nullable Object cell) {
        if (cell == null) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN, BIGINT, DOUBLE, VARCHAR, VARBINARY, UUID, INTERVAL -> cell;
            case TINYINT -> Byte.valueOf(((Long) cell).byteValue());
            case SMALLINT -> Short.valueOf(((Long) cell).shortValue());
            case INTEGER -> Integer.valueOf(((Long) cell).intValue());
            case REAL -> Float.valueOf(((Double) cell).floatValue());
            case DECIMAL -> decimal(cell, type.scale());
            case DATE -> LocalDate.ofEpochDay((Long) cell);
            case TIMESTAMP -> timestamp((Long) cell);
            case TIMESTAMP_TZ -> timestamp((Long) cell).toInstant(ZoneOffset.UTC);
            case TIME -> (Long) cell == MICROS_PER_DAY ? LocalTime.MAX : LocalTime.ofNanoOfDay((Long) cell * 1000);
            case LIST -> convertAll((List<?>) cell, item -> toLogical(type.child(0), item));
            case MAP -> logicalMap(type, (List<?>) cell);
            case STRUCT -> logicalStruct(type, (List<?>) cell);
        };
    }

    static BigDecimal decimal(Object unscaled, int scale) {
        return unscaled instanceof BigInteger wide
                ? new BigDecimal(wide, scale)
                : BigDecimal.valueOf((Long) unscaled, scale);
    }

    private static LocalDateTime timestamp(long micros) {
        int nanos = (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
        return LocalDateTime.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND), nanos, ZoneOffset.UTC);
    }

    private static Map<?, ?> logicalMap(Type type, List<?> entries) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object entry : entries) {
            List<?> pair = (List<?>) entry;
            map.put(toLogical(type.child(0), pair.get(0)), toLogical(type.child(1), pair.get(1)));
        }
        return Collections.unmodifiableMap(map);
    }

    private static Map<?, ?> logicalStruct(Type type, List<?> fields) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            map.put(type.children().get(i).name(), toLogical(type.child(i), fields.get(i)));
        }
        return Collections.unmodifiableMap(map);
    }

    /**
     * Returns the physical cell of a logical value. Any number converts to any numeric type where that loses nothing,
     * and a struct may also be given as a List. A value that does not fit is an error; a top-level NULL never is.
     */
    public static @Nullable Object toPhysical(Type type, @Nullable Object value) {
        return CellChecks.fit(type, Coercions.toCell(type, value));
    }

    /** Returns a physical cell that is safe to keep, or throws if it is not of the class that the type calls for. */
    public static @Nullable Object checkForm(Type type, @Nullable Object cell) {
        if (cell == null || type.kind().isNested() || type.kind() == Kind.INTERVAL) {
            return CellChecks.fit(type, cell);
        }
        CellChecks.checkClass(type, cell);
        return cell;
    }

    /** Throws unless the type allows NULL. */
    public static void checkNullAllowed(Type type) {
        if (!type.nullable()) {
            throw new TufaException(
                    SqlState.NOT_NULL_VIOLATION, "NULL does not fit " + type + "; give a value, or allow NULL");
        }
    }

    /** Returns a read-only list, which unlike {@link List#of} may hold nulls. */
    static List<@Nullable Object> listOf(int size, IntFunction<@Nullable Object> item) {
        List<@Nullable Object> items = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            items.add(item.apply(i));
        }
        return Collections.unmodifiableList(items);
    }

    static List<@Nullable Object> convertAll(Collection<?> items, Conversion conversion) {
        Iterator<?> source = items.iterator();
        return listOf(items.size(), i -> conversion.apply(source.next()));
    }

    /** Turns one item of a nested value into another. */
    interface Conversion {
        @Nullable
        Object apply(@Nullable Object item);
    }
}
