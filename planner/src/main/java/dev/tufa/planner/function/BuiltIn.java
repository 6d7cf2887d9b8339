package dev.tufa.planner.function;

import dev.tufa.exec.registry.Overload;
import dev.tufa.exec.registry.Registry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A form of a built-in function that stands in an expression, as tools list it.
 *
 * @param signature null if the types follow from the arguments
 */
public record BuiltIn(String name, Overload.@Nullable Fixed signature) {
    /** Returns a form for each fixed signature, and one more for each name that takes other arguments too. */
    public static List<BuiltIn> all() {
        List<BuiltIn> forms = new ArrayList<>();
        for (String name : Operators.functionNames()) {
            if (!name.matches("\\w+") || RowFunctions.named(name) != null) {
                continue;
            }
            List<Overload> overloads = Registry.named(name);
            boolean isOpen = overloads.isEmpty() || Functions.names().contains(name);
            for (Overload overload : overloads) {
                if (overload.parameters() instanceof Overload.Fixed fixed
                        && !Functions.names().contains(name)) {
                    forms.add(new BuiltIn(name, fixed));
                } else {
                    isOpen = true;
                }
            }
            if (isOpen) {
                forms.add(new BuiltIn(name, null));
            }
        }
        return forms;
    }
}
