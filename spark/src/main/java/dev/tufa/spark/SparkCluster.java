package dev.tufa.spark;

import dev.tufa.adapter.export.Export;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.Guesses;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.query.Query;
import dev.tufa.planner.session.Cluster;
import dev.tufa.spark.job.Runner;
import dev.tufa.spark.stage.Cutter;
import dev.tufa.spark.stage.Fragment;
import dev.tufa.spark.stage.StageText;
import java.util.List;
import java.util.Objects;
import org.apache.spark.SparkContext;

/** The service behind the setting {@code cluster}. */
public final class SparkCluster implements Cluster {
    /** Fails if Spark is not on the class path. */
    public SparkCluster() {
        Objects.requireNonNull(SparkContext.class);
    }

    @Override
    public Query start(Plan plan, Caller caller) {
        Runner runner = runner(caller);
        try {
            Query query = runner.start(cutter(plan, caller, runner).forReading(), plan.names());
            query.onClose(runner::close);
            return query;
        } catch (RuntimeException | Error e) {
            runner.close();
            throw e;
        }
    }

    @Override
    public String explain(Plan plan, boolean analyze, Caller caller) {
        try (Runner runner = runner(caller)) {
            long start = System.nanoTime();
            Cutter cutter =
                    new Cutter(plan.root(), caller, runner.slots(), analyze ? runner::measure : StageText::guess);
            Fragment result = cutter.forReading();
            StageText text = new StageText(cutter.stages(), result);
            if (!analyze) {
                return text.planned();
            }
            try (Query query = runner.start(result, plan.names())) {
                query.analyze();
            }
            return text.measured(runner::sizeSoFar, runner.broadcastBytes(), System.nanoTime() - start);
        }
    }

    @Override
    @SuppressWarnings("try") // Closing a query twice is harmless.
    public long export(Plan plan, Export export, Caller caller) {
        try (Runner runner = runner(caller)) {
            Fragment rows = cutter(plan, caller, runner).forWriting(export.sortColumns());
            if (!rows.isInDriver()) {
                return export.assemble(
                        folder -> runner.write(rows, plan.schema(), export.request(), folder), caller.files());
            }
            try (Query query = runner.start(rows, plan.names())) {
                return export.run(query::next, caller.files(), query::close);
            }
        }
    }

    @Override
    public List<FileDescription> describe(List<Guesses.Unsettled> files, Caller caller) {
        try (Runner runner = runner(caller)) {
            return runner.describe(files);
        }
    }

    private static Runner runner(Caller caller) {
        return new Runner(Contexts.of(caller.master(), caller.files().cancellation()), caller);
    }

    private static Cutter cutter(Plan plan, Caller caller, Runner runner) {
        return new Cutter(plan.root(), caller, runner.slots(), runner::measure);
    }
}
