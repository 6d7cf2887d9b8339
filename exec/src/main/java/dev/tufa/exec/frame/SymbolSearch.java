package dev.tufa.exec.frame;

import dev.tufa.exec.value.Utf8;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the symbols for some text. Each round codes a sample with the table so far, and keeps the symbols, and the
 * joins of neighbouring symbols, that would cover most of it.
 */
final class SymbolSearch {
    /** In shorter text, the table would take most of what it saves. */
    private static final int LEAST_TEXT_BYTES = 8 << 10;

    private static final int ROUNDS = 6;
    private static final int MOST_PIECES = 64;
    private static final int PIECE_BYTES = 384;
    private static final int SLOT_BITS = 14;
    private static final int LEAST_USES = 3;

    /** A byte without a symbol costs two, so single bytes are worth more than they cover. */
    private static final int SINGLE_BYTE_WEIGHT = 4;

    private static final double WORTHWHILE_RATIO = 0.85;

    private final SymbolTable table = new SymbolTable();

    /** Candidates by hash. Two that meet in a slot wear each other's count down, and the commoner one stays. */
    private final long[] candidates = new long[1 << SLOT_BITS];

    private final byte[] lengths = new byte[1 << SLOT_BITS];
    private final int[] uses = new int[1 << SLOT_BITS];
    private int plainBytes;
    private int codedBytes;

    private SymbolSearch() {}

    /** Returns a table for the text, or null if none would shrink it enough to repay decoding. */
    static @Nullable SymbolTable of(byte[] text, int start, int length) {
        if (length < LEAST_TEXT_BYTES) {
            return null;
        }
        SymbolSearch search = new SymbolSearch();
        int pieces = Math.min(MOST_PIECES, length / PIECE_BYTES / 2);
        int stride = length / pieces;
        for (int round = 0; round < ROUNDS; round++) {
            search.startRound();
            for (int piece = 0; piece < pieces; piece++) {
                int from = start + piece * stride + (stride - PIECE_BYTES) / ROUNDS * round;
                search.count(text, from, from + PIECE_BYTES, round < ROUNDS - 1);
            }
            search.keepBest();
        }
        return search.codedBytes <= WORTHWHILE_RATIO * search.plainBytes ? search.table : null;
    }

    private void startRound() {
        Arrays.fill(uses, 0);
        plainBytes = 0;
        codedBytes = 0;
    }

    private void count(byte[] text, int start, int end, boolean join) {
        long previous = 0;
        int previousLength = Long.BYTES;
        for (int from = start; from <= end - Long.BYTES; from += previousLength) {
            long word = Utf8.word(text, from);
            int match = table.find(word);
            int length = match >>> Byte.SIZE;
            plainBytes += length;
            codedBytes += SymbolTable.codedBytes(match);
            use(word, length);
            if (length > 1) {
                use(word, 1);
            }
            if (join && previousLength < Long.BYTES) {
                use(previous, Math.min(Long.BYTES, previousLength + length));
                if (length > 1 && previousLength + 1 < Long.BYTES) {
                    use(previous, previousLength + 1);
                }
            }
            previous = word;
            previousLength = length;
        }
    }

    private void use(long word, int length) {
        long symbol = word & (-1L >>> -(Byte.SIZE * length));
        int slot = (int) (((symbol * Long.BYTES + symbol + length) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
        if (uses[slot] == 0) {
            candidates[slot] = symbol;
            lengths[slot] = (byte) length;
        }
        uses[slot] += candidates[slot] == symbol && lengths[slot] == length ? 1 : -1;
    }

    private void keepBest() {
        int[] ranked = new int[uses.length];
        int count = 0;
        for (int slot = 0; slot < uses.length; slot++) {
            if (uses[slot] >= LEAST_USES) {
                int gain = uses[slot] * (lengths[slot] == 1 ? SINGLE_BYTE_WEIGHT : lengths[slot]);
                ranked[count++] = Math.min(gain, Integer.MAX_VALUE >>> SLOT_BITS) << SLOT_BITS | slot;
            }
        }
        Arrays.sort(ranked, 0, count);
        table.clear();
        for (int i = count - 1; i >= 0 && !table.isFull(); i--) {
            int slot = ranked[i] & (uses.length - 1);
            table.offer(candidates[slot], lengths[slot]);
        }
    }
}
