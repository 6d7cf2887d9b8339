package dev.tufa.adapter.parquet.page;

import dev.tufa.exec.type.Type;

/**
 * How a leaf column is stored. Its <em>physical values</em> are words for the types BOOLEAN, INT32, INT64, FLOAT and
 * DOUBLE (the stored bits, sign-extended), and strings of bytes for the others.
 *
 * @param fixedLength the bytes of a FIXED_LEN_BYTE_ARRAY
 */
public record Layout(org.apache.parquet.format.Type storage, int fixedLength, int maxRepetition, int maxDefinition) {
    /** Whether physical values are strings of bytes. */
    public boolean isBytes() {
        return switch (storage) {
            case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> false;
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> true;
        };
    }

    /** Returns the whole bytes of one value, or 0 where it has no such number. */
    public int width() {
        return switch (storage) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> fixedLength;
        };
    }

    /** Returns the type under which a vector holds the physical values. */
    public Type vectorType() {
        return isBytes() ? Type.VARBINARY : Type.BIGINT;
    }
}
