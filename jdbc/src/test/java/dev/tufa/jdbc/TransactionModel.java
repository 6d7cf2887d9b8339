package dev.tufa.jdbc;

import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What snapshot isolation must do to one table of a unique key and a value, written as plainly as it can be. */
final class TransactionModel {
    /** A row. An update makes another with a new serial number. */
    record Row(long serial, int key, int value) {}

    /**
     * A version of the table.
     *
     * @param definition differs after ALTER or TRUNCATE
     * @param writes differs after any attempt to add or delete a row
     */
    record Version(Set<Row> rows, long definition, long writes) {
        boolean has(int key) {
            return rows.stream().anyMatch(row -> row.key() == key);
        }

        List<String> lines() {
            return rows.stream()
                    .sorted(Comparator.comparingInt(Row::key))
                    .map(row -> row.key() + " " + row.value())
                    .toList();
        }
    }

    private long serial;

    Row row(int key, int value) {
        return new Row(++serial, key, value);
    }

    /** Returns the version without some rows and with others, or null if a key would repeat. */
    @Nullable
    Version write(Version before, Collection<Row> deleted, Collection<Row> added) {
        Set<Row> rows = new HashSet<>(before.rows());
        deleted.forEach(rows::remove);
        rows.addAll(added);
        if (rows.stream().map(Row::key).distinct().count() < rows.size()) {
            return null;
        }
        return deleted.isEmpty() && added.isEmpty() ? before : touched(new Version(rows, before.definition(), 0));
    }

    Version touched(Version version) {
        return new Version(version.rows(), version.definition(), ++serial);
    }

    Version redefine(Version before, Set<Row> rows) {
        return new Version(rows, ++serial, before.writes());
    }

    /** Returns the version after a commit, or null if it conflicts. */
    @Nullable
    Version commit(Version base, Version own, Version latest) {
        if (own.equals(base)) {
            return latest;
        } else if (latest.definition() != base.definition()) {
            return null;
        } else if (own.definition() != base.definition()) {
            return latest.equals(base) ? own : null;
        } else if (latest.equals(base)) {
            return own;
        }
        Set<Row> deleted = Sets.difference(base.rows(), own.rows());
        return latest.rows().containsAll(deleted)
                ? write(latest, deleted, Sets.difference(own.rows(), base.rows()))
                : null;
    }
}
