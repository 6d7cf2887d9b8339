package dev.tufa.spark.job;

import dev.tufa.adapter.export.Pieces;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.file.FileDescription;
import dev.tufa.adapter.file.Guesses;
import dev.tufa.adapter.fileset.FileRequest;
import dev.tufa.adapter.fileset.FileShare;
import dev.tufa.exec.buffer.StagedRows;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.table.TableResolver;
import dev.tufa.exec.type.Schema;
import dev.tufa.planner.session.Cluster;
import dev.tufa.spark.stage.Exchange;
import dev.tufa.spark.stage.Fragment;
import dev.tufa.spark.stage.Size;
import dev.tufa.spark.stage.Source;
import dev.tufa.spark.stage.Stage;
import dev.tufa.spark.stage.Stages;
import dev.tufa.spark.task.FrameTable;
import dev.tufa.spark.task.FrameWriter;
import dev.tufa.spark.task.Router;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.UnionRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Runs the stages of one query, each once and only when its rows are needed. Closing it frees what they left. */
public final class Runner implements AutoCloseable {
    /** The driver fetches at once this part of what a task reads. */
    private static final int WAVES_PER_TASK = 4;

    private final Cluster.Caller caller;
    private final TaskSettings settings;
    private final Jobs jobs;
    private final Map<Stage, Output> outputs = new ConcurrentHashMap<>();
    private final Map<Stage, Sent> offered = new ConcurrentHashMap<>();

    public Runner(SparkContext spark, Cluster.Caller caller) {
        this.caller = caller;
        this.settings = TaskSettings.of(caller, spark);
        this.jobs = new Jobs(spark, caller.files().cancellation());
    }

    /** Returns how many tasks the cluster runs at once. */
    public int slots() {
        return Math.min(Stages.MAX_TASKS, jobs.spark().defaultParallelism());
    }

    /** Runs a kept stage, and returns its size. */
    public Size measure(Stage stage) {
        if (!stage.fragment().isInDriver()) {
            return output(stage).held().size();
        }
        output(stage).sent();
        return sizeSoFar(stage);
    }

    public Size sizeSoFar(Stage stage) {
        return jobs.ledger().size(stage);
    }

    /** Returns the size of all that the driver has offered to tasks. */
    public long broadcastBytes() {
        return offered.values().stream().mapToLong(Sent::bytes).sum();
    }

    /** Starts a fragment of the driver. */
    public Query start(Fragment fragment, List<String> names) {
        FileContext files = caller.files();
        TableResolver tables = table ->
                table instanceof TableRef.Supplied && fragment.sources().get(table) instanceof Source.Whole whole
                        ? output(whole.stage()).table()
                        : caller.tables().resolve(table);
        return Query.start(
                new Plan(fragment.plan(), names), files.environment(), tables, caller.bindings(), files.cancellation());
    }

    /** Has each task of a fragment write its rows. */
    public List<Pieces> write(Fragment fragment, Schema schema, FileRequest request, Pieces.Folder folder) {
        return jobs.run(tasks(fragment, schema.names(), plan -> new Bodies.Write(plan, request, schema, folder)));
    }

    public List<FileDescription> describe(List<Guesses.Unsettled> files) {
        return jobs.run(new TaskRdd<>(jobs.spark(), files.size(), List.of(), files, new Bodies.Describe(settings)));
    }

    private <T> RDD<T> tasks(Fragment fragment, List<String> names, Function<TaskPlan, Task.Body<T>> body) {
        Map<TableRef, TaskPlan.Feed> feeds = new HashMap<>();
        List<RDD<Tuple2<Long, byte[]>>> parents = new ArrayList<>();
        List<FileShare> shares = new ArrayList<>();
        fragment.sources().forEach((table, source) -> {
            if (source instanceof Source.Files files) {
                shares.addAll(FileShare.divide(files.set(), fragment.tasks()));
                feeds.put(table, new TaskPlan.FromFiles());
            } else if (source instanceof Source.Parts parts) {
                feeds.put(table, new TaskPlan.FromParent(parents.size()));
                parents.add(concatenated(parts.stages()));
            } else if (source instanceof Source.Dealt dealt) {
                feeds.put(table, new TaskPlan.FromDriver(offer(dealt.stage()), true));
            } else {
                feeds.put(table, new TaskPlan.FromDriver(offer(((Source.Whole) source).stage()), false));
            }
        });
        TaskPlan plan = new TaskPlan(new Plan(fragment.plan(), List.copyOf(names)).toBytes(), feeds, settings);
        return new TaskRdd<>(jobs.spark(), fragment.tasks(), parents, shares, body.apply(plan));
    }

    private RDD<Tuple2<Long, byte[]>> concatenated(List<Stage> stages) {
        List<RDD<Tuple2<Long, byte[]>>> all =
                stages.stream().map(stage -> output(stage).parts()).toList();
        return all.size() == 1 ? all.get(0) : new UnionRDD<>(jobs.spark(), TaskRdd.seq(all), TaskRdd.anyClass());
    }

    private Sent offer(Stage stage) {
        Sent sent = output(stage).sent();
        offered.put(stage, sent);
        return sent;
    }

    private Output output(Stage stage) {
        return outputs.computeIfAbsent(stage, Output::new);
    }

    @Override
    public void close() {
        jobs.close();
    }

    /** One stage's rows, in each form that is asked for. A stage waits only for earlier ones, so the locks are safe. */
    private final class Output {
        private final Stage stage;
        private @Nullable RDD<Tuple2<Long, byte[]>> parts;
        private @Nullable Held held;
        private @Nullable Sent sent;

        Output(Stage stage) {
            this.stage = stage;
        }

        synchronized RDD<Tuple2<Long, byte[]>> parts() {
            if (parts == null) {
                Exchange exchange = stage.exchange();
                if (exchange instanceof Exchange.Hashed hashed) {
                    parts = shuffled(new Router.ByHash(hashed.keys(), hashed.parts()));
                } else if (exchange instanceof Exchange.Ranged ranged) {
                    parts = shuffled(Router.ByRange.of(ranged.keys(), rowsOf(ranged.sample()), ranged.parts()));
                } else {
                    RDD<Tuple2<Long, byte[]>> frames = run(Router.TOGETHER, false);
                    parts = exchange instanceof Exchange.Kept ? jobs.keep(frames) : frames;
                }
            }
            return parts;
        }

        private RDD<Tuple2<Long, byte[]>> shuffled(Router router) {
            return jobs.shuffle(run(router, true), router.parts());
        }

        private RDD<Tuple2<Long, byte[]>> run(Router router, boolean shuffled) {
            return tasks(
                    stage.fragment(),
                    stage.schema().names(),
                    plan -> new Bodies.Run(
                            stage.number(),
                            plan,
                            stage.schema(),
                            router,
                            shuffled,
                            jobs.ledger().pen()));
        }

        private StagedRows rowsOf(Fragment fragment) {
            Schema schema = Stage.schemaOf(fragment.plan());
            StagedRows rows = new StagedRows(schema, Workspace.NONE);
            try (Query query = start(fragment, schema.names())) {
                for (MaterializedBatch batch; (batch = query.lendNext()) != null; ) {
                    rows.append(batch);
                }
            }
            return rows;
        }

        synchronized Held held() {
            if (held == null) {
                held = new Held(stage, parts(), jobs, Math.max(1, caller.sizes().taskBytes() / WAVES_PER_TASK));
            }
            return held;
        }

        synchronized Sent sent() {
            if (sent == null) {
                sent = stage.fragment().isInDriver() ? runInDriver() : Sent.of(held().frames(), jobs);
            }
            return sent;
        }

        private Sent runInDriver() {
            try (Query query = start(stage.fragment(), stage.schema().names())) {
                FrameWriter writer = new FrameWriter(
                        query::lendNext,
                        stage.schema(),
                        Router.TOGETHER,
                        caller.files().environment());
                Sent rows = Sent.of(
                        () -> {
                            FrameWriter.Packet packet = writer.next();
                            return packet == null ? null : packet.frame();
                        },
                        jobs);
                jobs.ledger()
                        .pen()
                        .note(stage.number(), 0, new Size(writer.rowCount(), writer.bytes()), writer.digest());
                return rows;
            }
        }

        Table table() {
            return new FrameTable(stage.schema(), stage.fragment().isInDriver() ? sent()::frames : held()::frames);
        }
    }
}
