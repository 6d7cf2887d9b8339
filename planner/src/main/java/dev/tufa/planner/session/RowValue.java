package dev.tufa.planner.session;

import com.google.common.collect.ForwardingMap;
import dev.tufa.exec.type.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A ROW that is bound to a parameter. A row's logical value is a map by field name, which this tells from a MAP. */
public final class RowValue extends ForwardingMap<String, @Nullable Object> {
    private final Type declared;
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    /** Takes a value for each field of a type. Those that are not NULL keep their own types, as any parameter does. */
    public RowValue(Type declared, List<? extends @Nullable Object> values) {
        this.declared = declared;
        for (int i = 0; i < values.size(); i++) {
            fields.put(declared.children().get(i).name(), values.get(i));
        }
    }

    Type declared() {
        return declared;
    }

    @Override
    protected Map<String, @Nullable Object> delegate() {
        return Collections.unmodifiableMap(fields);
    }
}
