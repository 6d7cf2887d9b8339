package dev.tufa.adapter.stored;

import com.google.common.collect.Lists;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.memory.Owner;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A change of a table's columns and keys that keeps its rows.
 *
 * @param origins for each column, its place before the change, or -1 if it is new
 * @param newValues gives the asked number of values for a new column
 */
public record Reshaping(Schema schema, List<Key> keys, List<Integer> origins, IntFunction<Column> newValues) {
    /** Returns the changed version, which the caller holds, or throws if a new key repeats. */
    public StoredTable applyTo(StoredTable before, String table, Storage storage) {
        try (Rewrites rewrites = new Rewrites(table, storage);
                Owner newIndexes = new Owner()) {
            StoredTable after = rewrites.reshape(before, this);
            KeyCheck check = new KeyCheck(table, before, 0, Long.MAX_VALUE);
            List<KeyState> states = new ArrayList<>();
            for (Key key : keys) {
                KeyState state = sameKey(key, before);
                if (state == null) {
                    state = KeyState.unchecked(key, storage.heapMemory());
                    newIndexes.onRelease(state.index().owner()::close);
                    state = check.enforce(state, Key.Rule.ENFORCE, after);
                }
                states.add(state);
            }
            return after.withKeys(states);
        }
    }

    private @Nullable KeyState sameKey(Key key, StoredTable before) {
        List<Integer> oldColumns = Lists.transform(key.columns(), origins::get);
        for (KeyState state : before.keys()) {
            if (state.key().name().equals(key.name()) && state.key().columns().equals(oldColumns)) {
                return new KeyState(key, state.greatest(), state.index());
            }
        }
        return null;
    }
}
