package dev.tufa.adapter.csv;

import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.ValueParser;
import java.util.Arrays;

/** Finds the type that holds every value of a column unchanged. The evidence of separate ranges adds up. */
final class TypeEvidence {
    /** In this spelling a 0 stands for any digit. A zone or a seventh place would be lost, so those stay text. */
    private static final String TIMESTAMP_SHAPE = "0000-00-00 00:00:00.000000";

    private static final int DATE_LENGTH = "0000-00-00".length();
    private static final int MINUTES_LENGTH = "0000-00-00 00:00".length();
    private static final int SECONDS_LENGTH = "0000-00-00 00:00:00".length();

    private enum Shape {
        NOTHING,
        BOOLEAN,
        NUMBER,
        DATE,
        TIMESTAMP,
        TEXT;

        Shape and(Shape other) {
            if (this == other || other == NOTHING) {
                return this;
            } else if (this == NOTHING) {
                return other;
            }
            return isTime() && other.isTime() ? TIMESTAMP : TEXT;
        }

        boolean isTime() {
            return this == DATE || this == TIMESTAMP;
        }
    }

    private final NumberEvidence numbers = new NumberEvidence();
    private final ValueParser dates = new ValueParser(Type.DATE);
    private Shape shape = Shape.NOTHING;

    static TypeEvidence[] array(int count) {
        TypeEvidence[] columns = new TypeEvidence[count];
        Arrays.setAll(columns, column -> new TypeEvidence());
        return columns;
    }

    /** Takes in one column of a block. */
    void add(RecordBlock block, int column) {
        for (int record = 0; record < block.recordCount() && shape != Shape.TEXT; record++) {
            int field = block.field(record, column);
            if (!block.isNull(field)) {
                shape = shape.and(shapeOf(block.bytes(), block.strippedStart(field), block.strippedEnd(field)));
            }
        }
    }

    void addAll(TypeEvidence other) {
        shape = shape.and(other.shape);
        numbers.addAll(other.numbers);
    }

    private Shape shapeOf(byte[] bytes, int start, int end) {
        if (isTime(bytes, start, end)) {
            return end - start == DATE_LENGTH ? Shape.DATE : Shape.TIMESTAMP;
        } else if (isWord("true", bytes, start, end) || isWord("false", bytes, start, end)) {
            return Shape.BOOLEAN;
        }
        return numbers.add(bytes, start, end) ? Shape.NUMBER : Shape.TEXT;
    }

    private static boolean isWord(String word, byte[] bytes, int start, int end) {
        boolean same = end - start == word.length();
        for (int i = 0; same && i < word.length(); i++) {
            same = (bytes[start + i] | 0x20) == word.charAt(i);
        }
        return same;
    }

    private boolean isTime(byte[] bytes, int start, int end) {
        int length = end - start;
        boolean matches = length == DATE_LENGTH
                || length == MINUTES_LENGTH
                || length == SECONDS_LENGTH
                || (length > SECONDS_LENGTH + 1 && length <= TIMESTAMP_SHAPE.length());
        for (int i = 0; matches && i < length; i++) {
            byte unit = bytes[start + i];
            char expected = TIMESTAMP_SHAPE.charAt(i);
            matches =
                    expected == '0' ? unit >= '0' && unit <= '9' : unit == expected || (expected == ' ' && unit == 'T');
        }
        return matches && isOnCalendar(bytes, start, end);
    }

    private boolean isOnCalendar(byte[] bytes, int start, int end) {
        try {
            dates.word(bytes, start, end);
            // A leap second would be read as the next minute.
            return end - start < SECONDS_LENGTH || bytes[start + MINUTES_LENGTH + 1] < '6';
        } catch (TufaException noSuchDay) {
            return false;
        }
    }

    Type type() {
        return switch (shape) {
            case BOOLEAN -> Type.BOOLEAN;
            case NUMBER -> numbers.type();
            case DATE -> Type.DATE;
            case TIMESTAMP -> Type.TIMESTAMP;
            case NOTHING, TEXT -> Type.VARCHAR;
        };
    }
}
