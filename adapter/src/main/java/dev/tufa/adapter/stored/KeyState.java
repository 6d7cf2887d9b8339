package dev.tufa.adapter.stored;

import dev.tufa.exec.memory.MemoryPool;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a table knows about a key.
 *
 * @param greatest one key that no row's exceeds, while keys have arrived in ascending order; otherwise null
 * @param index shared by the committed versions, or by those of one transaction
 */
record KeyState(Key key, @Nullable KeyValues greatest, KeyIndex index) {
    /** The caller holds the new index. */
    static KeyState unchecked(Key key, MemoryPool memory) {
        return new KeyState(key, null, new KeyIndex(key, memory));
    }

    KeyState withGreatest(@Nullable KeyValues values) {
        return new KeyState(key, values, index);
    }
}
