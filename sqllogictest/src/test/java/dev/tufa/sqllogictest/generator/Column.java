package dev.tufa.sqllogictest.generator;

/** A name that an expression may use. */
record Column(String name, Domain domain) {
    Column in(String alias) {
        return new Column(alias + "." + name, domain);
    }
}
