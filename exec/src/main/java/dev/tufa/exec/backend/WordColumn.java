package dev.tufa.exec.backend;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Int128;
import dev.tufa.exec.type.Interval;
import dev.tufa.exec.type.Kind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fixed-width values that filters cannot test as single exact words: floating ones, and those with high words. */
final class WordColumn extends StoredColumn {
    final Words words;
    private final @Nullable Words highs;

    WordColumn(Header header, Words words, @Nullable Words highs) {
        super(header);
        this.words = words;
        this.highs = highs;
    }

    @Override
    Object cell(int position) {
        long word = words.get(position);
        if (highs == null) {
            return Double.longBitsToDouble(word);
        }
        long high = highs.get(position);
        return type.kind() == Kind.INTERVAL ? Interval.ofWords(high, word) : Int128.toBigInteger(high, word);
    }

    @Override
    public Vector read(SelectionVector rows, Vector scratch) {
        checkOpen();
        words.read(rows, scratch.resetWords(type, rows.count()));
        if (highs != null) {
            highs.read(rows, scratch.writableHighs());
        }
        return withNulls(rows, scratch);
    }

    @Override
    long valueBytes(Set<Object> counted) {
        return words.memorySize() + (highs == null ? 0 : highs.memorySize());
    }
}
