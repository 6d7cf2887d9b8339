package dev.tufa.exec.join;

import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.PlainText;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.hash.KeyTable;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.type.Kind;
import java.util.List;

/**
 * Turns the text of a small right input into codes. Its few strings are repeated for many left rows, and whatever
 * filters or groups those can then work once for each string.
 */
final class SmallText {
    private static final int MAX_ROWS = 1024;
    private static final long MAX_BYTES = 64 << 10;

    private SmallText() {}

    /** Returns the same values, coded if they are a little plain text without NULLs. */
    static Vector coded(Vector values) {
        int count = values.count();
        boolean plain = values.type().kind() == Kind.VARCHAR && values.dictionary() == null && values.nulls() == null;
        if (!plain || count == 0 || count > MAX_ROWS || values.memorySize() > MAX_BYTES) {
            return values;
        }
        KeyTable distinct = new KeyTable(List.of(values.type()), Workspace.NONE);
        int[] ids = new int[count];
        distinct.insert(new Vector[] {values}, count, ids);
        Vector coded = new Vector();
        Dictionary dictionary = PlainText.of(distinct.key(0)).toDictionary(distinct.size());
        long[] codes = coded.resetCodes(values.type(), count, dictionary);
        for (int row = 0; row < count; row++) {
            codes[row] = ids[row];
        }
        return coded;
    }
}
