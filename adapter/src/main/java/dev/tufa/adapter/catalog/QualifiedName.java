package dev.tufa.adapter.catalog;

import org.jspecify.annotations.Nullable;

/** The name of a table, view or index within its schema. Names keep their case, and are equal in any case. */
public record QualifiedName(String schema, String name) implements Comparable<QualifiedName> {
    /** What a database calls itself, beside those that are attached to it. */
    public static final String CATALOG = "tufa";

    /** The schema that a new database has. */
    public static final String PUBLIC = "public";
    /** What a connection calls the schema of its temporary objects. The real name has a number after it. */
    public static final String TEMPORARY = "pg_temp";
    /** The schema of the tables that describe the others. */
    public static final String INFORMATION_SCHEMA = "information_schema";

    public static QualifiedName inPublic(String name) {
        return new QualifiedName(PUBLIC, name);
    }

    /** Returns another name in the same schema. */
    public QualifiedName sibling(String other) {
        return new QualifiedName(schema, other);
    }

    public boolean isTemporary() {
        return schema.regionMatches(true, 0, TEMPORARY, 0, TEMPORARY.length());
    }

    /** Returns the schema as users know it. */
    public String schemaLabel() {
        return isTemporary() ? TEMPORARY : schema;
    }

    /** Returns the name as it can be written in SQL. */
    public String quoted() {
        return '"' + schemaLabel().replace("\"", "\"\"") + "\".\"" + name.replace("\"", "\"\"") + '"';
    }

    @Override
    public int compareTo(QualifiedName other) {
        int order = schema.compareToIgnoreCase(other.schema);
        return order != 0 ? order : name.compareToIgnoreCase(other.name);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QualifiedName that && compareTo(that) == 0;
    }

    @Override
    public int hashCode() {
        return name.codePoints()
                .reduce(0, (hash, letter) -> 31 * hash + Character.toLowerCase(Character.toUpperCase(letter)));
    }

    /** Returns the name as messages show it, with the schema only if that is needed. */
    @Override
    public String toString() {
        return isTemporary() || schema.equalsIgnoreCase(PUBLIC) ? name : schema + "." + name;
    }
}
