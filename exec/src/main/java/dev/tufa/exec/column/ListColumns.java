package dev.tufa.exec.column;

import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** Packs and unpacks whole batches of nested values whose items are words, in tight loops. */
public final class ListColumns {
    private static final int WORD_ITEM_BYTES = 1 + Long.BYTES;

    private ListColumns() {}

    /** Whether an item of this type is one word as it is. */
    public static boolean isPlainWord(Type item) {
        return item.kind().isExactWord() && item.kind() != Kind.DECIMAL;
    }

    /** Makes each row of some vectors of {@link #isPlainWord}s a list or a struct. */
    public static void packWords(Vector[] items, int count, Type type, Vector out) {
        int tail = type.kind() == Kind.STRUCT ? 0 : 1;
        byte[] bytes = out.resetText(type, count, count * ((long) WORD_ITEM_BYTES * items.length + tail));
        int[] starts = out.starts();
        int[] ends = out.ends();
        // Each row has room for all its items, and is filled a column at a time.
        for (int row = 0, size = WORD_ITEM_BYTES * items.length + tail; row < count; row++) {
            starts[row] = row * size;
            ends[row] = row * size;
        }
        for (Vector item : items) {
            appendWords(item.words(), item.nulls(), count, bytes, ends);
        }
        for (int row = 0; tail > 0 && row < count; row++) {
            bytes[ends[row]++] = Packer.END;
        }
    }

    private static void appendWords(long[] words, boolean @Nullable [] nulls, int count, byte[] bytes, int[] ends) {
        for (int row = 0; row < count; row++) {
            int at = ends[row];
            int isNull = nulls != null && nulls[row] ? 1 : 0;
            bytes[at] = (byte) (Packer.VALUE + isNull * (Packer.NULL - Packer.VALUE));
            Packer.WORDS.set(bytes, at + 1, words[row] ^ Long.MIN_VALUE);
            ends[row] = at + WORD_ITEM_BYTES - Long.BYTES * isNull;
        }
    }

    /** A place in the elements of a vector of lists of {@link #isPlainWord}s. */
    public static final class WordReader {
        private Vector lists = new Vector();
        private int row;
        /** Where the row's next element starts, counted from the start of the list. */
        private int offset;

        public void open(Vector values) {
            lists = values;
            row = 0;
            offset = 0;
        }

        /** Reads as many elements as {@code rows} has room for, writes the row of each, and returns their number. */
        public int read(Type element, Vector out, int[] rows) {
            long[] words = out.resetWords(element, rows.length);
            boolean[] nulls = null;
            byte[] bytes = lists.bytes();
            int[] starts = lists.starts();
            int count = 0;
            int next = row;
            for (int skipped = offset; next < lists.count(); next++, skipped = 0) {
                if (lists.isNull(next)) {
                    continue;
                }
                int at = starts[next] + skipped;
                for (; bytes[at] != Packer.END && count < rows.length; rows[count++] = next) {
                    if (bytes[at] == Packer.NULL) {
                        nulls = nulls == null ? out.writableNulls() : nulls;
                        nulls[count] = true;
                        words[count] = 0;
                        at++;
                    } else {
                        words[count] = (long) Packer.WORDS.get(bytes, at + 1) ^ Long.MIN_VALUE;
                        at += WORD_ITEM_BYTES;
                    }
                }
                if (count == rows.length) {
                    offset = at - starts[next];
                    break;
                }
            }
            row = next;
            out.truncate(count);
            out.measureRange();
            return count;
        }
    }
}
