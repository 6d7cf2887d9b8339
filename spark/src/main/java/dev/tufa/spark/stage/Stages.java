package dev.tufa.spark.stage;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The stages of one query, and the ways in which rows move between them. */
public final class Stages {
    /** A shuffle's keys have room for this many. */
    public static final int MAX_TASKS = 1 << 17;

    private final List<Stage> all = new ArrayList<>();
    private final int parts;
    private final long smallBytes;
    private final Function<Stage, Size> scale;

    /**
     * Starts without stages.
     *
     * @param parts the number of tasks after every shuffle. It is one number, so that any two shuffles can be joined
     * @param scale tells the size of a kept stage
     */
    Stages(int parts, long smallBytes, Function<Stage, Size> scale) {
        this.parts = parts;
        this.smallBytes = smallBytes;
        this.scale = scale;
    }

    List<Stage> all() {
        return all;
    }

    int parts() {
        return parts;
    }

    private Stage add(Fragment fragment, Exchange exchange) {
        Stage stage = new Stage(all.size() + 1, fragment, exchange);
        all.add(stage);
        return stage;
    }

    /** Ends a fragment with a stage whose rows can be measured, and read more than once. */
    Stage keep(Fragment fragment) {
        Stage scanned = scannedStage(fragment);
        return scanned != null ? scanned : add(fragment, new Exchange.Kept(false));
    }

    /** Returns the kept stage whose rows a fragment passes on unchanged, if there is one. */
    private static @Nullable Stage scannedStage(Fragment fragment) {
        if (!(fragment.plan() instanceof PlanNode.Scan scan)
                || !scan.columns().equals(Nodes.range(scan.table().schema().size()))) {
            return null;
        }
        Source source = fragment.sources().get(scan.table());
        if (source instanceof Source.Parts own && own.stages().get(0).exchange() instanceof Exchange.Kept) {
            return own.stages().get(0);
        }
        return source instanceof Source.Whole whole ? whole.stage() : null;
    }

    Size measure(Stage kept) {
        return scale.apply(kept);
    }

    boolean isSmall(Stage kept) {
        return measure(kept).memoryBytes(kept.schema().size()) <= smallBytes;
    }

    /** Reads all of a kept stage, in the driver or in each task of a fragment that it is joined to. */
    Fragment whole(Stage kept) {
        return Fragment.scanning("all of stage " + kept.number(), kept.schema(), new Source.Whole(kept), 0);
    }

    /** Reads a kept stage where it was made. */
    Fragment inPlace(Stage kept) {
        Fragment made = kept.fragment();
        return made.isInDriver() ? whole(kept) : partsOf(kept, made.tasks()).withHashedOn(made.hashedOn());
    }

    private static Fragment partsOf(Stage stage, int tasks) {
        return Fragment.scanning("stage " + stage.number(), stage.schema(), new Source.Parts(List.of(stage)), tasks);
    }

    /** Brings rows to the driver. */
    Fragment gather(Fragment fragment) {
        return fragment.isInDriver() ? fragment : whole(keep(fragment));
    }

    /** As {@link #gather}, where the first rows may be enough. */
    Fragment gatherOnDemand(Fragment fragment) {
        return fragment.isInDriver() ? fragment : whole(add(fragment, new Exchange.Kept(true)));
    }

    /** Brings rows to tasks. */
    Fragment spread(Fragment fragment) {
        if (!fragment.isInDriver()) {
            return fragment;
        }
        Stage kept = keep(fragment);
        return kept.fragment().isInDriver()
                ? Fragment.scanning("stage " + kept.number(), kept.schema(), new Source.Dealt(kept), parts)
                : inPlace(kept);
    }

    /** Brings each row to the task that the hash of exactly these columns chooses. */
    Fragment hash(Fragment fragment, List<Integer> keys) {
        return fragment.hashedOn().equals(keys)
                ? fragment
                : partsOf(add(spread(fragment), new Exchange.Hashed(keys, parts)), parts)
                        .withHashedOn(keys);
    }

    /** Brings together the rows that are equal in some columns. Without columns, that is in the driver. */
    Fragment group(Fragment fragment, List<Integer> keys) {
        if (fragment.groups(keys)) {
            return fragment;
        }
        return keys.isEmpty() ? gather(fragment) : hash(fragment, keys);
    }

    Fragment intoOneTask(Fragment fragment) {
        return fragment.tasks() == 1 ? fragment : partsOf(add(fragment, new Exchange.Hashed(List.of(), 1)), 1);
    }

    Fragment intoRanges(Fragment fragment, List<SortKey> keys, Fragment sample) {
        return partsOf(add(fragment, new Exchange.Ranged(keys, sample, parts)), parts);
    }

    /** Returns the tasks of all the inputs in turn. No row moves. */
    Fragment concatenate(List<Fragment> inputs, List<Type> types) {
        PlanNode retyped = new PlanNode.UnionAll(List.of(), types);
        List<Stage> stages = inputs.stream()
                .map(input -> add(spread(input).then(retyped), new Exchange.Passed()))
                .toList();
        long tasks =
                stages.stream().mapToLong(stage -> stage.fragment().tasks()).sum();
        if (tasks > MAX_TASKS) {
            throw new TufaException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "a UNION needs %d tasks, and the limit is %d; divide the query".formatted(tasks, MAX_TASKS));
        }
        String name = "stages " + stages.stream().map(Stage::number).toList();
        return Fragment.scanning(name, stages.get(0).schema(), new Source.Parts(stages), (int) tasks);
    }
}
