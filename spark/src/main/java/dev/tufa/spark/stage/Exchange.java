package dev.tufa.spark.stage;

import dev.tufa.exec.plan.SortKey;
import java.util.List;

/** What becomes of a stage's rows. */
public sealed interface Exchange {
    /**
     * They stay where they were made, until the query ends.
     *
     * @param onDemand whether tasks run only as the driver comes to need their rows
     */
    record Kept(boolean onDemand) implements Exchange {}

    /** They pass to another stage within the same task. */
    record Passed() implements Exchange {}

    /** They are shuffled by the hash of some columns. */
    record Hashed(List<Integer> keys, int parts) implements Exchange {}

    /**
     * They are shuffled into ascending ranges.
     *
     * @param sample gives some rows of the keys alone, sorted, in the driver
     */
    record Ranged(List<SortKey> keys, Fragment sample, int parts) implements Exchange {}
}
