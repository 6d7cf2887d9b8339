package dev.tufa.adapter.remote;

import dev.tufa.exec.error.TufaException;

/**
 * How a database quotes names.
 *
 * @param mark JDBC's identifier quote string, which is a space if there is none
 */
record Quoting(String mark) {
    String quote(String name) {
        if (!mark.isBlank()) {
            return mark + name.replace(mark, mark + mark) + mark;
        } else if (!name.matches("\\p{Alpha}\\w*")) {
            throw TufaException.unsupported("the name \"" + name + "\", in a database that cannot quote names,");
        }
        return name;
    }

    String quote(RemoteName name) {
        return (name.schema() == null ? "" : quote(name.schema()) + ".") + quote(name.table());
    }
}
