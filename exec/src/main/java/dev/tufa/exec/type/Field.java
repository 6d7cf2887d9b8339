package dev.tufa.exec.type;

import java.io.Serializable;

/** A named column of a schema, or a named child of a nested type. */
public record Field(String name, Type type) implements Serializable {
    @Override
    public String toString() {
        return name + " " + type;
    }
}
