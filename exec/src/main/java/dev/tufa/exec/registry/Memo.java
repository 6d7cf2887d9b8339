package dev.tufa.exec.registry;

import dev.tufa.exec.value.Utf8;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What was last compiled from a text argument, such as a format, which is usually the same in every row. */
public final class Memo<T> {
    private final Function<String, T> compiler;
    private byte[] source = {};
    private @Nullable T compiled;

    public Memo(Function<String, T> compiler) {
        this.compiler = compiler;
    }

    public T of(Row row, int index) {
        return of(row.bytes(index), row.start(index), row.end(index));
    }

    /** As {@link #of}, for an argument that is taken to be empty if it is left off. */
    public T ofOptional(Row row, int index) {
        return index < row.count() ? of(row, index) : of(source, 0, 0);
    }

    private T of(byte[] bytes, int start, int end) {
        if (compiled == null || !Arrays.equals(source, 0, source.length, bytes, start, end)) {
            compiled = compiler.apply(Utf8.decode(bytes, start, end));
            source = Arrays.copyOfRange(bytes, start, end);
        }
        return compiled;
    }
}
