package dev.tufa.adapter.catalog;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a name in the catalog stands for. The same object stays in every later root until it is dropped, replaced or
 * altered, so identity tells whether it has changed.
 */
public sealed interface Definition permits TableDefinition, RegisteredDefinition, ViewDefinition, IndexDefinition {
    QualifiedName name();

    Kind kind();

    /** Returns the names that must exist for as long as this one does. */
    List<QualifiedName> dependencies();

    /**
     * Whether a plan made for one meaning of a name, if any, is valid for another. Plans know tables only by their
     * definitions, so a table that was dropped and made again alike keeps them.
     */
    @SuppressWarnings("ReferenceEquality")
    static boolean servesFor(@Nullable Definition found, @Nullable Definition planned) {
        return found == planned || (planned instanceof TableDefinition && planned.equals(found));
    }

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
