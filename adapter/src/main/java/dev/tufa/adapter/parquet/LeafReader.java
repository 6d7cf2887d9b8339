package dev.tufa.adapter.parquet;

import dev.tufa.adapter.parquet.page.ChunkDecoder;
import dev.tufa.adapter.parquet.page.Codes;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.NarrowColumn;
import dev.tufa.exec.column.SelectionVector;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.type.Kind;
import org.jspecify.annotations.Nullable;

/** Reads chosen entries of a chunk's window as SQL values. Only those are converted, so no other can raise an error. */
final class LeafReader {
    private final ChunkDecoder chunk;
    private final Conversion conversion;
    private final Vector present = new Vector();
    private @Nullable CodedValues coded;
    private int[] wanted = {};
    private int[] slots = {};

    LeafReader(ChunkDecoder chunk, Conversion conversion) {
        this.chunk = chunk;
        this.conversion = conversion;
    }

    /** Returns the dictionary if the window is read as codes. */
    @Nullable
    Dictionary dictionary() {
        return chunk.isCoded() && conversion.type().kind() == Kind.VARCHAR ? coded().dictionary() : null;
    }

    /** Tests some rows by their codes alone, as {@link NarrowColumn} does. Returns -1 where that cannot be done. */
    int keepCoded(WordTest test, SelectionVector rows, int[] kept) {
        Verdicts verdicts = chunk.isCoded() ? coded().verdicts(test) : null;
        byte[] passes = verdicts == null ? null : verdicts.after(rows.count());
        if (verdicts == null || passes == null) {
            return -1;
        } else if (verdicts.nonePasses()) {
            return 0; // The page need not even be read.
        }
        Codes codes = chunk.codes();
        return codes != null && codes.canKeep(rows) ? codes.keep(passes, kept) : -1;
    }

    private CodedValues coded() {
        if (coded == null) {
            coded = new CodedValues(chunk.dictionary(), conversion);
        }
        return coded;
    }

    /**
     * Fills {@code out} with the entries at some positions. One without a value is NULL.
     *
     * @param measured false if the words will only be compared, and so need no check of their range
     * @throws BadValue for the first that cannot be converted
     */
    void read(SelectionVector rows, boolean measured, Vector out) {
        int[] places = chunk.places();
        try {
            read(places, rows, measured, out);
        } catch (TufaException e) {
            for (int row = 0; row < rows.count(); row++) {
                try {
                    read(places, SelectionVector.of(rows.position(row)), measured, out);
                } catch (TufaException own) {
                    throw new BadValue(rows.position(row), own);
                }
            }
            throw e;
        }
    }

    private void read(int @Nullable [] places, SelectionVector rows, boolean measured, Vector out) {
        if (places == null) {
            readPresent(rows, measured, out);
            return;
        }
        int found = findPresent(places, rows);
        if (found == 0) {
            out.resetNulls(conversion.type(), rows.count());
        } else if (found == rows.count()) {
            readPresent(SelectionVector.borrow(wanted, found), measured, out);
        } else {
            readPresent(SelectionVector.borrow(wanted, found), measured, present);
            present.read(SelectionVector.borrow(slots, rows.count()), out);
            markNulls(places, rows, out);
        }
    }

    /** Lists the places of the rows that have a value, and gives each row its slot in that list: the first, for a NULL. */
    private int findPresent(int[] places, SelectionVector rows) {
        int count = rows.count();
        if (wanted.length < count) {
            wanted = new int[2 * count];
            slots = new int[2 * count];
        }
        int found = 0;
        for (int row = 0; row < count; row++) {
            int place = places[rows.position(row)];
            int missing = place >> 31;
            wanted[found] = place;
            slots[row] = found & ~missing;
            found += 1 + missing;
        }
        return found;
    }

    private static void markNulls(int[] places, SelectionVector rows, Vector out) {
        boolean[] nulls = out.writableNulls();
        for (int row = 0; row < rows.count(); row++) {
            nulls[row] = places[rows.position(row)] < 0;
        }
        if (out.type().kind().isBytes() && out.dictionary() == null) {
            // Whatever copies the vector would copy a long first string again for each NULL.
            int[] starts = out.starts();
            int[] ends = out.ends();
            for (int row = 0; row < rows.count(); row++) {
                ends[row] = nulls[row] ? starts[row] : ends[row];
            }
        }
    }

    private void readPresent(SelectionVector places, boolean measured, Vector out) {
        chunk.read(places, out);
        if (chunk.isCoded()) {
            coded().lookUp(out);
        } else if (measured) {
            conversion.apply(out);
        } else {
            conversion.applyUnmeasured(out);
        }
    }
}
