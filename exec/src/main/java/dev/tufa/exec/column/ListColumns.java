package dev.tufa.exec.column;

import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import org.jspecify.annotations.Nullable;

/** Packs and unpacks whole batches of nested values whose items are words or text, in tight loops. */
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

    /** Whether a {@link Reader} takes lists of this type. */
    public static boolean isReadable(Type element) {
        return isPlainWord(element)
                || (element.kind().isBytes() && !element.kind().isNested());
    }

    /** A place in the elements of a vector of lists. */
    public static final class Reader {
        private final Vector out = new Vector();
        private final Vector unescaped = new Vector();
        private Vector lists = new Vector();
        private int row;
        /** Where the row's next element starts, counted from the start of the list. */
        private int offset;

        private boolean escaped;

        public void open(Vector values) {
            lists = values;
            row = 0;
            offset = 0;
        }

        /** Lends as many elements as {@code rows} has room for, and writes the row of each. */
        public Vector read(Type element, int[] rows) {
            boolean text = element.kind().isBytes();
            if (text) {
                out.resetSpans(element, rows.length, lists.bytes());
            } else {
                out.resetWords(element, rows.length);
            }
            escaped = false;
            out.truncate(walk(text, rows));
            if (!text) {
                out.measureRange();
            }
            return escaped ? unescape() : out;
        }

        private int walk(boolean text, int[] rows) {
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
                    at = text ? readText(bytes, at, count) : readWord(bytes, at, count);
                }
                if (count == rows.length) {
                    offset = at - starts[next];
                    break;
                }
            }
            row = next;
            return count;
        }

        /** Returns where the item ends. */
        private int readWord(byte[] bytes, int at, int index) {
            if (bytes[at] == Packer.NULL) {
                out.writableNulls()[index] = true;
                out.words()[index] = 0;
                return at + 1;
            }
            out.words()[index] = (long) Packer.WORDS.get(bytes, at + 1) ^ Long.MIN_VALUE;
            return at + WORD_ITEM_BYTES;
        }

        /** As {@link #readWord}. The text stays where it lies, with any escapes. */
        private int readText(byte[] bytes, int at, int index) {
            out.starts()[index] = at + 1;
            if (bytes[at] == Packer.NULL) {
                out.writableNulls()[index] = true;
                out.ends()[index] = at + 1;
                return at + 1;
            }
            int end = Packer.zeroOrEnd(bytes, at + 1, bytes.length);
            if (bytes[end + 1] != 0) {
                escaped = true;
                end = Items.skipItem(out.type(), bytes, at) - 2;
            }
            out.ends()[index] = end;
            return end + 2;
        }

        private Vector unescape() {
            unescaped.clear(out.type());
            for (int i = 0; i < out.count(); i++) {
                if (out.isNull(i)) {
                    unescaped.appendNull();
                } else {
                    Items.appendText(out.bytes(), out.starts()[i], out.ends()[i], unescaped);
                }
            }
            return unescaped;
        }
    }
}
