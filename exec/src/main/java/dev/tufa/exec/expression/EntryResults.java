package dev.tufa.exec.expression;

import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.Dictionary;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.memory.Scratch;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function of one text column, and its result for each entry of the dictionary last seen.
 *
 * <p>The entries are evaluated once as many rows have come as there are entries, so that at worst the work doubles. If
 * any entry raises an error, that dictionary's rows are evaluated one by one, and only a row that uses it will raise.
 */
final class EntryResults {
    /**
     * The result for each code.
     *
     * @param ofEntries which usually has no NULLs, and so keeps later kernels on their fast paths
     * @param withNull the same, and then the result for NULL
     */
    record Table(Vector ofEntries, Vector withNull) {}

    private static final Schema SCHEMA = Schema.unnamed(List.of(Type.VARCHAR));
    private static final int ENTRIES_AT_ONCE = 2048;
    /** A text result is also entered in a new dictionary, which costs about as much as evaluating this many rows. */
    private static final long ROWS_PER_TEXT_RESULT = 8;

    private final Type type;
    private final boolean tabulates;
    private final Program program;
    private final Step result;
    private final Column[] input = new Column[1];
    private @Nullable Dictionary dictionary;
    private long rowsUntilWorthwhile;
    private @Nullable Table table;

    EntryResults(Terms terms, Term term, Bindings bindings) {
        this.type = term.type();
        this.tabulates = !bindings.scratch().isTight();
        this.program = new Program(terms, bindings, Program.Input.VALUES);
        this.result = program.add(term);
    }

    /** Returns the function's result for each value. */
    Vector evaluate(Vector values) {
        input[0] = values;
        program.run(MaterializedBatch.borrowing(SCHEMA, input, values.count()));
        return result.value();
    }

    /** Returns the results for a dictionary, or null if these {@code rows} should go one by one. */
    @Nullable
    Table table(@Nullable Dictionary entries, int rows) {
        if (entries == null || !tabulates) {
            return null;
        } else if (entries != dictionary) {
            dictionary = entries;
            table = null;
            rowsUntilWorthwhile = entries.size() * (type.kind() == Kind.VARCHAR ? ROWS_PER_TEXT_RESULT : 1);
        }
        rowsUntilWorthwhile -= rows;
        if (table == null && rowsUntilWorthwhile <= 0) {
            try {
                table = tabulate(entries);
            } catch (TufaException _raisedIfARowUsesTheEntry) {
                table = null;
            }
            rowsUntilWorthwhile = Long.MAX_VALUE;
        }
        return table;
    }

    /** Returns null if the results are too large to keep. */
    private @Nullable Table tabulate(Dictionary entries) {
        Vector results = new Vector(type);
        Vector values = new Vector();
        for (int first = 0; first < entries.size(); first += ENTRIES_AT_ONCE) {
            int count = Math.min(ENTRIES_AT_ONCE, entries.size() - first);
            values.resetSpans(Type.VARCHAR, count, entries.bytes());
            System.arraycopy(entries.offsets(), first, values.starts(), 0, count);
            System.arraycopy(entries.offsets(), first + 1, values.ends(), 0, count);
            results.append(evaluate(values));
            if (results.memorySize() > Scratch.usualBytes()) {
                return null;
            }
        }
        boolean entriesGiveNull = results.nulls() != null;
        values.clear(Type.VARCHAR);
        values.appendNull();
        results.append(evaluate(values));
        Vector withNull = type.kind() == Kind.VARCHAR ? Labels.encode(results) : results;
        boolean isPlain = type.kind().isBytes() && withNull.dictionary() == null;
        return new Table(entriesGiveNull || isPlain ? withNull : withoutNulls(withNull), withNull);
    }

    private Vector withoutNulls(Vector results) {
        Vector copy = new Vector();
        Dictionary labels = results.dictionary();
        int count = results.count();
        long[] words = labels == null ? copy.resetWords(type, count) : copy.resetCodes(type, count, labels);
        System.arraycopy(results.words(), 0, words, 0, count);
        copy.setRange(results.min(), results.max());
        if (results.highs() != null) {
            System.arraycopy(results.highs(), 0, copy.writableHighs(), 0, count);
        }
        return copy;
    }
}
