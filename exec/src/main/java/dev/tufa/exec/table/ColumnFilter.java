package dev.tufa.exec.table;

import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A condition on one column that is not nested. Values compare as in Tufa's SQL: text by code point and with regard to
 * case, bytes and UUIDs unsigned, intervals by length, NaN above every number and equal to itself, and -0.0 equal to
 * 0.0. A NULL meets no condition but {@link Test#IS_NULL}.
 *
 * @param column the place in the table's schema, which is not the place in the request
 * @param values logical values of exactly the column's type, none of them null: one for a comparison, at least one for
 *     IN, and none for a test for NULL
 */
public record ColumnFilter(int column, Test test, List<Object> values) {
    /** What is asked of the column's value. */
    public enum Test {
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL,
        IN,
        IS_NULL,
        IS_NOT_NULL
    }

    public ColumnFilter {
        values = List.copyOf(values);
    }

    /** Returns the value of a comparison. */
    public Object value() {
        return values.get(0);
    }

    /** Returns the same condition on another column, as for a file whose columns are in another order. */
    public ColumnFilter on(int otherColumn) {
        return new ColumnFilter(otherColumn, test, values);
    }

    /** Whether a logical value of the column's type meets the condition. */
    public boolean accepts(@Nullable Object cell) {
        return cell == null ? test == Test.IS_NULL : mayAccept(cell, cell);
    }

    /** Returns false if no value from {@code min} to {@code max} meets the condition. NULLs are not considered. */
    public boolean mayAccept(Object min, Object max) {
        return switch (test) {
            case EQUAL, IN -> values.stream().anyMatch(value -> compare(min, value) <= 0 && compare(value, max) <= 0);
            case NOT_EQUAL -> compare(min, value()) != 0 || compare(max, value()) != 0;
            case LESS -> compare(min, value()) < 0;
            case LESS_OR_EQUAL -> compare(min, value()) <= 0;
            case GREATER -> compare(max, value()) > 0;
            case GREATER_OR_EQUAL -> compare(max, value()) >= 0;
            case IS_NULL -> false;
            case IS_NOT_NULL -> true;
        };
    }

    @SuppressWarnings("unchecked") // Both are values of one type.
    private static int compare(Object left, Object right) {
        if (left instanceof String text) {
            return Arrays.compare(
                    text.codePoints().toArray(), ((String) right).codePoints().toArray());
        } else if (left instanceof Double || left instanceof Float) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
        } else if (left instanceof Binary bytes) {
            return Arrays.compareUnsigned(bytes.toByteArray(), ((Binary) right).toByteArray());
        } else if (left instanceof UUID) {
            return left.toString().compareTo(right.toString());
        } else if (left instanceof Interval interval) {
            return Long.compare(interval.length(), ((Interval) right).length());
        }
        return ((Comparable<Object>) left).compareTo(right);
    }
}
