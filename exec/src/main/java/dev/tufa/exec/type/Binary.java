package dev.tufa.exec.type;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable string of bytes, which is the value of a VARBINARY. Unlike an array, it is equal by content. */
public final class Binary implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;

    private Binary(byte[] bytes) {
        this.bytes = bytes;
    }

    public static Binary copyOf(byte[] bytes) {
        return new Binary(bytes.clone());
    }

    public static Binary copyOf(byte[] bytes, int start, int end) {
        return new Binary(Arrays.copyOfRange(bytes, start, end));
    }

    public int length() {
        return bytes.length;
    }

    public byte[] toByteArray() {
        return bytes.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Binary binary && Arrays.equals(bytes, binary.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Returns PostgreSQL's hex form, such as {@code \x00ff}. */
    @Override
    public String toString() {
        return "\\x" + java.util.HexFormat.of().formatHex(bytes);
    }
}
