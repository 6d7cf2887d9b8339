package dev.tufa.adapter.file;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;
import java.util.List;

/**
 * The value of a file option, as text: {@code 'a'}, {@code ['a', 'b']} or <code>{'key': 'a'}</code>.
 *
 * @param keys one for each item, or none
 */
public record OptionValue(List<String> keys, List<String> items) implements Serializable {
    public OptionValue {
        keys = List.copyOf(keys);
        items = List.copyOf(items);
        checkArgument(keys.isEmpty() || keys.size() == items.size(), "each item needs a key");
    }

    public static OptionValue of(String text) {
        return of(List.of(text));
    }

    public static OptionValue of(List<String> items) {
        return new OptionValue(List.of(), items);
    }
}
