package dev.tufa.adapter.arrow;

import com.google.common.collect.Lists;
import dev.tufa.adapter.file.UniqueNames;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An Arrow type, as far as reading it goes.
 *
 * @param width the bytes of a value or an offset, or the length of a fixed list
 * @param type what the values become; a stand-in if there is a {@code refusal}
 * @param parameter what a stored time is multiplied by, or if negative divided by; or the id of a dictionary
 * @param children for a dictionary, its indexes and its values
 * @param refusal the Arrow type, this or one inside it, that has no counterpart
 */
record ArrowField(
        String name,
        Layout layout,
        int width,
        Type type,
        long parameter,
        List<ArrowField> children,
        @Nullable String refusal) {

    /** Returns the SQL columns or fields, whose names must be distinct although Arrow's need not be. */
    static List<Field> toFields(List<ArrowField> fields) {
        List<String> names = UniqueNames.of(Lists.transform(fields, ArrowField::name));
        return IntStream.range(0, fields.size())
                .mapToObj(i -> new Field(names.get(i), fields.get(i).type()))
                .toList();
    }

    ArrowField child(int index) {
        return children.get(index);
    }
}
