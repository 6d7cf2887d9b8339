package dev.tufa.exec.column;

import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Converts single values between their physical and logical forms.
 *
 * <p>Physical cells: Boolean; Long for integers, dates, timestamps, intervals and unscaled decimals of up to 18 digits;
 * BigInteger for wider decimals; Double for REAL and DOUBLE; String; a List of cells for a list or a struct; and a List
 * of two-item Lists for a map. Logical values: Boolean, Byte, Short, Integer, Long, Float, Double, BigDecimal, String,
 * LocalDate, LocalDateTime, Period, Duration, List, and Map (for a struct, keyed by field name).
 */
public final class Cells {
    private Cells() {}

    public static @Nullable Object toLogical(Type type, @Nullable Object cell) {
        throw new UnsupportedOperationException();
    }

    public static @Nullable Object toPhysical(Type type, @Nullable Object value) {
        throw new UnsupportedOperationException();
    }
}
