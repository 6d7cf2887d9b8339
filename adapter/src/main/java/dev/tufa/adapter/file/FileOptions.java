package dev.tufa.adapter.file;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The options of a file, by {@link Option#name}. A value of the wrong form is an error when it is asked for. */
public record FileOptions(Map<String, OptionValue> values) implements Serializable {
    public static final FileOptions NONE = new FileOptions(Map.of());

    public FileOptions {
        values = Map.copyOf(values);
    }

    /**
     * Reads options as the user spelt them.
     *
     * @param purpose what they are for, such as "reading CSV"
     */
    public static FileOptions parse(Map<String, OptionValue> given, List<Option> known, String purpose) {
        Map<String, OptionValue> values = new HashMap<>();
        given.forEach((spelling, value) -> {
            Option option = known.stream()
                    .filter(candidate -> candidate.isSpelt(spelling.toLowerCase(Locale.ROOT)))
                    .findFirst()
                    .orElseThrow(() -> unknown(spelling, known, purpose));
            if (values.put(option.name(), value) != null) {
                throw new TufaException(SqlState.SYNTAX_ERROR, "the option " + option.name() + " is given twice");
            }
        });
        return new FileOptions(values);
    }

    private static TufaException unknown(String spelling, List<Option> known, String purpose) {
        String names = known.stream().map(Option::name).sorted().collect(Collectors.joining(", "));
        return new TufaException(
                SqlState.SYNTAX_ERROR,
                "unknown option \"%s\" for %s; the options are %s".formatted(spelling, purpose, names));
    }

    /** Returns the error for a value that is not what it must be. */
    public static TufaException invalid(String name, String wanted, Object value) {
        return new TufaException(
                SqlState.INVALID_PARAMETER_VALUE, "the option %s must be %s, not '%s'".formatted(name, wanted, value));
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public String text(String name, String otherwise) {
        OptionValue value = values.get(name);
        if (value == null) {
            return otherwise;
        } else if (value.items().size() != 1 || !value.keys().isEmpty()) {
            throw invalid(name, "a single value", value.items());
        }
        return value.items().get(0);
    }

    public boolean flag(String name, boolean otherwise) {
        String text = text(name, String.valueOf(otherwise));
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "on", "1" -> true;
            case "false", "off", "0" -> false;
            default -> throw invalid(name, "true or false", text);
        };
    }

    public long number(String name, long least, long most, long otherwise) {
        if (!has(name)) {
            return otherwise;
        }
        String text = text(name, "");
        Long number = Longs.tryParse(text);
        if (number == null || number < least || number > most) {
            throw invalid(name, "a whole number from %d to %d".formatted(least, most), text);
        }
        return number;
    }

    /** Returns one of some lower-case words: the first, if the option is not given. */
    public String choice(String name, String... words) {
        String text = text(name, words[0]);
        String word = text.toLowerCase(Locale.ROOT);
        if (!List.of(words).contains(word)) {
            throw invalid(name, "one of " + String.join(", ", words), text);
        }
        return word;
    }

    /** Returns the items of a list, or a single value as one item, or none if the option is not given. */
    public List<String> list(String name) {
        OptionValue value = values.getOrDefault(name, OptionValue.of(List.of()));
        if (!value.keys().isEmpty()) {
            throw invalid(name, "a list, such as ['a', 'b']", value.keys());
        }
        return value.items();
    }

    /** Returns the entries of a value with keys, in order, or none if the option is not given. */
    public Map<String, String> entries(String name) {
        OptionValue value = values.getOrDefault(name, OptionValue.of(List.of()));
        if (value.keys().size() != value.items().size()) {
            throw invalid(name, "of the form {'name': 'value'}", String.join(", ", value.items()));
        }
        Map<String, String> entries = new LinkedHashMap<>();
        value.keys().forEach(key -> entries.put(key, value.items().get(entries.size())));
        return entries;
    }

    public FileOptions with(String name, String text) {
        return with(name, OptionValue.of(text));
    }

    public FileOptions with(String name, OptionValue value) {
        Map<String, OptionValue> more = new HashMap<>(values);
        more.put(name, value);
        return new FileOptions(more);
    }

    /** Returns those of these options that are in a list. */
    public FileOptions only(List<Option> wanted) {
        return new FileOptions(
                Maps.filterKeys(values, name -> wanted.stream().anyMatch(option -> option.isSpelt(name))));
    }
}
