package dev.tufa.adapter.durable;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Writes the values that a record's body is made of, for {@link Decoder}. Numbers are big-endian. */
final class Encoder {
    private final ByteArrayDataOutput out = ByteStreams.newDataOutput();

    Encoder tag(int tag) {
        out.writeByte(tag);
        return this;
    }

    Encoder flag(boolean flag) {
        return tag(flag ? 1 : 0);
    }

    /** Writes a constant as its place in a list, which is part of the format. */
    <T> Encoder choice(T constant, List<T> choices) {
        checkArgument(choices.contains(constant), "the storage format has no code for %s", constant);
        return tag(choices.indexOf(constant));
    }

    Encoder integer(int value) {
        out.writeInt(value);
        return this;
    }

    Encoder word(long value) {
        out.writeLong(value);
        return this;
    }

    /** Writes UTF-16, which unlike UTF-8 holds every Java string. */
    Encoder text(String text) {
        integer(text.length());
        out.writeChars(text);
        return this;
    }

    Encoder bytes(byte[] bytes) {
        integer(bytes.length);
        out.write(bytes);
        return this;
    }

    <T> Encoder list(Collection<T> elements, Consumer<T> element) {
        integer(elements.size());
        elements.forEach(element);
        return this;
    }

    <K extends Comparable<K>, V> Encoder map(Map<K, V> entries, Consumer<K> key, Consumer<V> value) {
        return list(new TreeMap<>(entries).entrySet(), entry -> {
            key.accept(entry.getKey());
            value.accept(entry.getValue());
        });
    }

    byte[] toBytes() {
        return out.toByteArray();
    }
}
