package dev.tufa.sqllogictest.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A piece of SQL that knows how it could be simpler, so that a query that finds a fault can be cut down. */
public final class Sql {
    static final Sql EMPTY = of();

    /** Each is a piece, or anything else to be written as it is. */
    private final List<Object> parts;

    private final List<Sql> substitutes;

    private Sql(List<Object> parts, List<Sql> substitutes) {
        this.parts = parts;
        this.substitutes = substitutes;
    }

    static Sql of(Object... parts) {
        return new Sql(List.of(parts), List.of());
    }

    /** A clause that may be left out. */
    static Sql optional(Object... parts) {
        return of(parts).or(EMPTY);
    }

    static Sql join(String separator, List<?> items) {
        List<Object> parts = new ArrayList<>();
        for (Object item : items) {
            parts.addAll(parts.isEmpty() ? List.of(item) : List.of(separator, item));
        }
        return of(parts.toArray());
    }

    /** Adds a substitute, with which a query must still have just one right answer. */
    Sql or(Sql substitute) {
        return new Sql(
                parts,
                Stream.concat(substitutes.stream(), Stream.of(substitute)).toList());
    }

    /** Every text that is one substitution away, the outermost first. Some are not valid SQL. */
    public List<Sql> simplifications() {
        List<Sql> simpler = new ArrayList<>(substitutes);
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i) instanceof Sql part) {
                for (Sql substitute : part.simplifications()) {
                    List<Object> changed = new ArrayList<>(parts);
                    changed.set(i, substitute);
                    simpler.add(new Sql(changed, substitutes));
                }
            }
        }
        return simpler;
    }

    @Override
    public String toString() {
        return parts.stream().map(Object::toString).collect(Collectors.joining());
    }
}
