package dev.tufa.spark.stage;

import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.query.Explain;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Prints stages, for EXPLAIN. */
public final class StageText {
    private final List<Stage> stages;
    private final Fragment result;

    public StageText(List<Stage> stages, Fragment result) {
        this.stages = stages;
        this.result = result;
    }

    /** Stands in for a stage's true size where nothing may run: the files that it comes from, or else one row. */
    public static Size guess(Stage stage) {
        return new Size(1, fileBytes(stage, new HashSet<>()));
    }

    private static long fileBytes(Stage stage, Set<Stage> seen) {
        long bytes = 0;
        for (Source source : seen.add(stage) ? stage.fragment().sources().values() : List.<Source>of()) {
            if (source instanceof Source.Files files) {
                bytes += files.set().sizeBytes();
            } else if (source instanceof Source.Parts parts) {
                bytes += parts.stages().stream()
                        .mapToLong(each -> fileBytes(each, seen))
                        .sum();
            }
        }
        return bytes;
    }

    public String planned() {
        return text(stage -> "") + "Sizes are those of the files. A run measures them, and may choose other exchanges.";
    }

    /** Adds what a run has measured. */
    public String measured(Function<Stage, Size> sizes, long broadcastBytes, long nanos) {
        long shuffledBytes = stages.stream()
                .filter(stage ->
                        stage.exchange() instanceof Exchange.Hashed || stage.exchange() instanceof Exchange.Ranged)
                .mapToLong(stage -> sizes.apply(stage).bytes())
                .sum();
        return text(sizes.andThen(size -> "  (rows=" + size.rows() + " bytes=" + Explain.kilobytes(size.bytes()) + ")"))
                + "Total time: " + Explain.millis(nanos) + ", shuffled " + Explain.kilobytes(shuffledBytes)
                + ", broadcast " + Explain.kilobytes(broadcastBytes);
    }

    private String text(Function<Stage, String> measurements) {
        StringBuilder text = new StringBuilder();
        for (Stage stage : stages) {
            String heading = "Stage " + stage.number() + ", " + place(stage.fragment()) + ", " + text(stage.exchange());
            text.append(heading).append(measurements.apply(stage)).append('\n').append(operators(stage.fragment()));
        }
        return text + "Result, " + place(result) + "\n" + operators(result);
    }

    private static String place(Fragment fragment) {
        return fragment.isInDriver()
                ? "in the driver"
                : "in " + fragment.tasks() + (fragment.tasks() == 1 ? " task" : " tasks");
    }

    private static String operators(Fragment fragment) {
        return Explain.of(new Plan(fragment.plan(), List.of())).indent(2);
    }

    private static String text(Exchange exchange) {
        if (exchange instanceof Exchange.Hashed hashed) {
            return "shuffled by hash of " + Explain.columns(hashed.keys());
        } else if (exchange instanceof Exchange.Ranged ranged) {
            return "shuffled by range of "
                    + ranged.keys().stream().map(Explain::text).toList();
        }
        return exchange instanceof Exchange.Kept ? "kept" : "passed on";
    }
}
