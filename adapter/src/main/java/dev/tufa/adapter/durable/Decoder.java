package dev.tufa.adapter.durable;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Reads what an {@link Encoder} wrote, once its checksum has been verified. */
final class Decoder {
    private final ByteBuffer in;

    Decoder(byte[] bytes) {
        this.in = ByteBuffer.wrap(bytes);
    }

    boolean hasMore() {
        return in.hasRemaining();
    }

    int tag() {
        return in.get();
    }

    boolean flag() {
        return tag() != 0;
    }

    <T> T choice(List<T> choices) {
        return choices.get(tag());
    }

    int integer() {
        return in.getInt();
    }

    long word() {
        return in.getLong();
    }

    String text() {
        char[] text = new char[count()];
        for (int i = 0; i < text.length; i++) {
            text[i] = in.getChar();
        }
        return new String(text);
    }

    byte[] bytes() {
        byte[] bytes = new byte[count()];
        in.get(bytes);
        return bytes;
    }

    <T> List<T> list(Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            elements.add(element.get());
        }
        return elements;
    }

    <K, V> Map<K, V> map(Supplier<K> key, Supplier<V> value) {
        Map<K, V> entries = new HashMap<>();
        for (int left = count(); left > 0; left--) {
            entries.put(key.get(), value.get());
        }
        return entries;
    }

    private int count() {
        return Objects.checkIndex(integer(), in.remaining() + 1);
    }
}
