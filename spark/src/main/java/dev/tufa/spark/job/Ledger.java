package dev.tufa.spark.job;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.spark.stage.Size;
import dev.tufa.spark.stage.Stage;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.util.CollectionAccumulator;

/**
 * What each task of one query has made. If a task runs again and makes other rows, as when a file has grown, then the
 * readers of its two runs together could miss or repeat some. The query then fails.
 */
final class Ledger {
    private final CollectionAccumulator<Entry> accumulator;
    private final Map<List<Integer>, Entry> byTask = new HashMap<>();
    private int readCount;

    private record Entry(int stage, int task, Size size, long digest) implements Serializable {}

    /** Writes to the ledger, from a task or in the driver. */
    record Pen(CollectionAccumulator<Entry> entries) implements Serializable {
        void note(int stage, int task, Size size, long digest) {
            entries.add(new Entry(stage, task, size, digest));
        }
    }

    Ledger(SparkContext spark) {
        this.accumulator = spark.collectionAccumulator();
    }

    Pen pen() {
        return new Pen(accumulator);
    }

    /** Must come between the end of a job and any use of its results. */
    synchronized void check() {
        List<Entry> entries = accumulator.value();
        for (; readCount < entries.size(); readCount++) {
            Entry entry = entries.get(readCount);
            Entry first = byTask.putIfAbsent(List.of(entry.stage(), entry.task()), entry);
            if (first != null && first.digest() != entry.digest()) {
                throw new TufaException(
                        SqlState.SERIALIZATION_FAILURE,
                        "a task had to run again, and gave other rows; run the statement again");
            }
        }
    }

    synchronized Size size(Stage stage) {
        check();
        return byTask.values().stream()
                .filter(entry -> entry.stage() == stage.number())
                .map(Entry::size)
                .reduce(Size.NONE, Size::plus);
    }
}
