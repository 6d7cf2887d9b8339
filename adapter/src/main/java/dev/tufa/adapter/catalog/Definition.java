package dev.tufa.adapter.catalog;

import java.util.List;
import java.util.Locale;

/**
 * What a name in the catalog stands for. The same object stays in every later root until it is dropped, replaced or
 * altered, so identity tells whether a plan made for it is still valid.
 */
public sealed interface Definition permits TableDefinition, RegisteredDefinition, ViewDefinition, IndexDefinition {
    QualifiedName name();

    Kind kind();

    /** Returns the names that must exist for as long as this one does. */
    List<QualifiedName> dependencies();

    /** The kinds of definition. */
    enum Kind {
        TABLE,
        VIEW,
        INDEX;

        /** Returns the kind as messages spell it. */
        String noun() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
