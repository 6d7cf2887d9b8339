package dev.tufa.sqllogictest;

import dev.tufa.sqllogictest.generator.Queries.Query;
import dev.tufa.sqllogictest.generator.Sql;
import dev.tufa.sqllogictest.generator.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A query on which Tufa fails, or differs from a reference. It can cut itself down to a small reproduction. */
final class Difference {
    private static final int QUERY_ATTEMPTS = 300;
    private static final int TABLE_ATTEMPTS = 30;

    private final String place;
    private final Engine suspect;
    private final Engine reference;
    private final boolean ordered;
    private List<Table> tables;
    private Sql sql;
    private Answer actual;
    private Answer expected;

    Difference(String place, List<Table> tables, Query query, Reply suspect, Reply reference) {
        this.place = place;
        this.tables = tables;
        this.sql = query.sql();
        this.ordered = query.ordered();
        this.suspect = suspect.engine();
        this.actual = suspect.answer();
        this.reference = reference.engine();
        this.expected = reference.answer();
    }

    /** An engine, and its answer. */
    record Reply(Engine engine, Answer answer) {}

    /** What tells one fault from another, as far as can be seen. */
    String kind() {
        return actual.failed() ? actual.kindOfError() : "other rows than " + reference.name();
    }

    Sql sql() {
        return sql;
    }

    boolean suspectAgreesWith(Engine arbiter) throws SQLException {
        try (Connection connection = arbiter.load(tables)) {
            return arbiter.answer(connection, sql, ordered).equals(actual);
        }
    }

    /** Simplifies the query and then the tables, for as long as the difference stays of the same kind. */
    void shrink() throws SQLException {
        dropUnusedTables();
        try (Connection suspects = suspect.load(tables);
                Connection references = reference.load(tables)) {
            shrinkQuery(suspects, references);
        }
        dropUnusedTables();
        for (int i = 0; i < tables.size(); i++) {
            shrinkTable(i);
        }
    }

    private void dropUnusedTables() {
        String text = sql.toString();
        tables = tables.stream()
                .filter(table -> text.contains(" " + table.name() + " ") || text.contains("(" + table.name() + " "))
                .toList();
    }

    private void shrinkQuery(Connection suspects, Connection references) {
        Set<String> tried = new HashSet<>();
        Deque<Sql> candidates = shortestFirst(sql);
        while (!candidates.isEmpty() && tried.size() < QUERY_ATTEMPTS) {
            Sql candidate = candidates.remove();
            if (tried.add(candidate.toString()) && persists(candidate, suspects, references)) {
                sql = candidate;
                candidates = shortestFirst(sql);
            }
        }
    }

    private static Deque<Sql> shortestFirst(Sql sql) {
        int length = sql.toString().length();
        return sql.simplifications().stream()
                .map(simpler -> Map.entry(simpler.toString().length(), simpler))
                .filter(entry -> entry.getKey() < length)
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    private void shrinkTable(int index) throws SQLException {
        Deque<Table> candidates = new ArrayDeque<>(tables.get(index).simplifications());
        for (int attempt = 0; attempt < TABLE_ATTEMPTS && !candidates.isEmpty(); attempt++) {
            List<Table> smaller = new ArrayList<>(tables);
            smaller.set(index, candidates.remove());
            try (Connection suspects = suspect.load(smaller);
                    Connection references = reference.load(smaller)) {
                if (persists(sql, suspects, references)) {
                    tables = smaller;
                    candidates = new ArrayDeque<>(tables.get(index).simplifications());
                }
            }
        }
    }

    /** Whether {@code candidate} shows the difference too. If so, its answers are kept. */
    private boolean persists(Sql candidate, Connection suspects, Connection references) {
        Answer newActual = suspect.answer(suspects, candidate, ordered);
        if (!newActual.kindOfError().equals(actual.kindOfError())) {
            return false;
        }
        Answer newExpected = reference.answer(references, candidate, ordered);
        if (!newExpected.kindOfError().equals(expected.kindOfError()) || newActual.equals(newExpected)) {
            return false;
        }
        actual = newActual;
        expected = newExpected;
        return true;
    }

    /** The statements that make the tables, then the query and both answers. */
    String reproduction() {
        return tables.stream()
                        .flatMap(table -> table.statements().stream())
                        .map(statement -> statement + ";\n")
                        .collect(Collectors.joining())
                + this;
    }

    @Override
    public String toString() {
        return "%s;%n-- %s%n-- %s: %s%n-- %s: %s%n"
                .formatted(
                        sql,
                        place,
                        suspect.name(),
                        actual.shownAgainst(expected),
                        reference.name(),
                        expected.shownAgainst(actual));
    }
}
