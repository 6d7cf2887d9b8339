package dev.tufa.exec.backend;

import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.type.Int128;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fixed-width values that filters cannot test as single exact words: floating ones, and decimals with high words. */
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
        return highs == null
                ? Double.valueOf(Double.longBitsToDouble(word))
                : Int128.toBigInteger(highs.get(position), word);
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
