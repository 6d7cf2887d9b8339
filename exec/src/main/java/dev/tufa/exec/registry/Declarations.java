package dev.tufa.exec.registry;

import java.util.ArrayList;
import java.util.List;

/** Collects the overloads that function sets declare. */
public final class Declarations {
    private final List<Overload> overloads = new ArrayList<>();

    Declarations() {}

    /**
     * Begins one overload. Of those that fit a call equally well, the first declared is taken.
     *
     * @param names in lower case, the main one first. An operator's name is its symbol. The name of a function or
     *     operator that the planner itself knows is tried for the types that the planner has no form for.
     */
    public Declaration named(String... names) {
        return new Declaration(List.of(names), overloads::add);
    }

    List<Overload> overloads() {
        return overloads;
    }
}
