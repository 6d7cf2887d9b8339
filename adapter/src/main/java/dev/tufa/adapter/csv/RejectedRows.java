package dev.tufa.adapter.csv;

import dev.tufa.adapter.file.Rejects;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Collects the bad rows of a file, within a bound on their memory. Thread-safe. */
final class RejectedRows implements RowReader.BadRows {
    private static final long MOST_CHARACTERS = 32 << 20;

    private record Row(Fault fault, String line) {}

    private final CsvText text;
    private final List<Row> rows = new ArrayList<>();
    private long characters;

    RejectedRows(CsvText text) {
        this.text = text;
    }

    @Override
    public synchronized void add(Fault fault, String line) {
        rows.add(new Row(fault, line));
        characters += line.length() + fault.problem().length();
        if (characters > MOST_CHARACTERS) {
            throw new TufaException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "too many bad rows to keep; check the options, or drop such rows with ignore_errors. One is: "
                            + text.error(rows.get(0).fault()).getMessage());
        }
    }

    synchronized List<Rejects.Row> inOrder() {
        rows.sort(Comparator.comparingLong(row -> row.fault().offset()));
        long[] lines = text.linesAt(
                rows.stream().mapToLong(row -> row.fault().offset()).toArray());
        List<Rejects.Row> numbered = new ArrayList<>();
        for (Row row : rows) {
            numbered.add(new Rejects.Row(
                    lines[numbered.size()],
                    row.fault().column(),
                    row.line(),
                    row.fault().problem()));
        }
        return numbered;
    }
}
