package dev.tufa.exec.column;

import dev.tufa.exec.type.Binary;
import dev.tufa.exec.type.Type;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Converts between the bytes that a {@link Vector} holds for a value and its boxed physical cell. */
public final class ByteCells {
    public static final int UUID_BYTES = 16;

    private ByteCells() {}

    /** Returns the cell whose bytes lie from {@code start} up to {@code end}. */
    public static Object toCell(Type type, byte[] bytes, int start, int end) {
        return switch (type.kind()) {
            case VARCHAR -> new String(bytes, start, end - start, StandardCharsets.UTF_8);
            case VARBINARY -> Binary.copyOf(bytes, start, end);
            case UUID -> {
                ByteBuffer halves = ByteBuffer.wrap(bytes, start, end - start);
                yield new java.util.UUID(halves.getLong(), halves.getLong());
            }
            default -> new Items(type).open(bytes, start).cells();
        };
    }

    /** Returns the bytes of a cell that is not NULL. */
    public static byte[] toBytes(Type type, Object cell) {
        if (cell instanceof String text) {
            return text.getBytes(StandardCharsets.UTF_8);
        } else if (cell instanceof Binary binary) {
            return binary.toByteArray();
        } else if (cell instanceof java.util.UUID id) {
            return ByteBuffer.allocate(UUID_BYTES)
                    .putLong(id.getMostSignificantBits())
                    .putLong(id.getLeastSignificantBits())
                    .array();
        }
        return Packer.pack(type, (List<?>) cell);
    }
}
