package dev.tufa.exec.backend;

import dev.tufa.exec.column.MeasuredWords;
import dev.tufa.exec.column.SelectionVector;
import java.util.Arrays;

/** Which positions of a column hold a value: Arrow's bitmap, 64 positions to a word. */
record Validity(Words bits, int nullCount) {
    /** Returns the validity of a column that is all NULL. */
    static Validity none(int count) {
        return new Validity(new ConstantWords(0, MeasuredWords.bitmapWords(count)), count);
    }

    boolean isNull(int position) {
        return (bits.get(position >>> 6) >>> position & 1) == 0;
    }

    void read(SelectionVector rows, boolean[] nulls) {
        int[] positions = rows.positions();
        int count = rows.count();
        if (positions == null) {
            readRange(rows.offset(), count, nulls);
            return;
        }
        bits.readClearBits(positions, count, nulls);
    }

    private void readRange(int from, int count, boolean[] nulls) {
        Arrays.fill(nulls, 0, count, false);
        int row = 0;
        while (row < count) {
            int position = from + row;
            int length = Math.min(64 - (position & 63), count - row);
            long absent = (~bits.get(position >>> 6) >>> position) & (-1L >>> -length);
            for (; absent != 0; absent &= absent - 1) {
                nulls[row + Long.numberOfTrailingZeros(absent)] = true;
            }
            row += length;
        }
    }

    /** Writes the positions of the rows that hold a value, and returns their number. */
    int keepValues(SelectionVector rows, int[] kept) {
        if (rows.positions() != null) {
            return dropNulls(kept, Words.keepAll(rows, kept));
        }
        int count = 0;
        for (int position = rows.offset(), end = position + rows.count(); position < end; ) {
            int length = Math.min(64 - (position & 63), end - position);
            long present = (bits.get(position >>> 6) >>> position) & (-1L >>> -length);
            for (; present != 0; present &= present - 1) {
                kept[count++] = position + Long.numberOfTrailingZeros(present);
            }
            position += length;
        }
        return count;
    }

    /** Narrows a list of positions in place to those that hold a value. */
    int dropNulls(int[] positions, int count) {
        return bits.keepSetBits(positions, count);
    }
}
