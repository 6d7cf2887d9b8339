package dev.tufa.spark.stage;

import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.exec.expression.ColumnFilters;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.session.Cluster;
import java.util.HashMap;
import java.util.Map;

/** Places scans: files in tasks, and other tables in the driver. */
final class Scans {
    /** Below this part of a task's usual share, starting a task takes longer than the reading. */
    private static final int SMALLEST_SHARE = 128;

    private final Cluster.Caller caller;
    private final int slots;
    private final Stages stages;
    private final Map<TableRef, Stage> oneShots = new HashMap<>();

    Scans(Cluster.Caller caller, int slots, Stages stages) {
        this.caller = caller;
        this.slots = slots;
        this.stages = stages;
    }

    static int tasksFor(long bytes, long bytesPerTask) {
        return (int) Math.min(Stages.MAX_TASKS, 1 + Math.max(0, bytes - 1) / Math.max(1, bytesPerTask));
    }

    long tinyBytes() {
        return caller.sizes().taskBytes() / SMALLEST_SHARE;
    }

    /** Places a scan of which only the rows that meet a condition are needed. */
    Fragment place(PlanNode.Scan scan, Expr condition, boolean filesInDriver) {
        if (!(scan.table() instanceof FileSet all)) {
            return ownTable(scan);
        } else if (filesInDriver) {
            return Fragment.inDriver(scan);
        }
        FileSet set = all.matching(
                ColumnFilters.of(condition, scan.columns(), caller.bindings()).filters(), caller.files());
        return set.fileCount() == 0
                ? Fragment.empty(scan.types())
                : Fragment.scanning(set.name(), set.schema(), new Source.Files(set), tasks(set))
                        .select(scan.columns());
    }

    private int tasks(FileSet set) {
        int tasks = Math.max(
                tasksFor(set.sizeBytes(), caller.sizes().taskBytes()),
                Math.min(slots, tasksFor(set.sizeBytes(), tinyBytes())));
        // Each task that shares a text file must pass over it to find where its rows begin.
        return set.format().files().isText() ? Math.min(tasks, Math.max(slots, set.fileCount())) : tasks;
    }

    private Fragment ownTable(PlanNode.Scan scan) {
        TableRef table = scan.table();
        if (!(table instanceof TableRef.Attached)
                && caller.tables().resolve(table).isOneShot()) {
            PlanNode all = new PlanNode.Scan(table, Nodes.range(table.schema().size()));
            Stage kept = oneShots.computeIfAbsent(table, absent -> stages.keep(Fragment.inDriver(all)));
            return stages.whole(kept).select(scan.columns());
        }
        return caller.sizes().dealsTables() ? stages.spread(Fragment.inDriver(scan)) : Fragment.inDriver(scan);
    }

    /** Each task draws with a seed of its own, which is the same whenever it runs. */
    Fragment sample(PlanNode.Sample sample, boolean filesInDriver) {
        if (filesInDriver || !(sample.input().table() instanceof FileSet)) {
            return Fragment.inDriver(sample);
        }
        Expr task = new Expr.Parameter(caller.bindings().parameters().size(), Type.DOUBLE);
        Expr seed = Expr.Call.of(Function.ADD, Type.DOUBLE, evaluate(sample.seed()), task);
        return place(sample.input(), Expr.Literal.TRUE, false)
                .then(new PlanNode.Sample(sample.input(), evaluate(sample.percent()), seed));
    }

    /** Evaluates a constant here, so that all tasks agree on it. */
    Expr.Literal evaluate(Expr constant) {
        return new Expr.Literal(Constants.evaluate(constant, caller.bindings()), constant.type());
    }
}
