package dev.tufa.planner.session;

import com.google.common.collect.Lists;
import dev.tufa.adapter.export.Export;
import dev.tufa.adapter.file.FileContext;
import dev.tufa.adapter.fileset.FileRequest;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.query.Query;
import java.util.List;

/** Writes a query's rows to files. It changes nothing in the database, so a read-only connection may run it. */
record CopyTo(String path, Export export, Plan plan) implements Command {
    static CopyTo of(FileRequest target, Plan query, FileContext context) {
        Export export = new Export(target, query.schema(), context);
        List<SortKey> keys = Lists.transform(export.sortColumns(), column -> new SortKey(column, false, false));
        Plan sorted = keys.isEmpty() ? query : new Plan(new PlanNode.Sort(query.root(), keys), query.names());
        return new CopyTo(target.paths().get(0), export, sorted);
    }

    @Override
    @SuppressWarnings("try") // Closing a query twice is harmless.
    public Result run(Execution execution) {
        execution.checkFileAccess();
        Cluster.Caller caller = execution.clusterCaller(plan);
        if (caller != null) {
            return new Result.Count(Clusters.service().export(plan, export, caller));
        }
        try (Query query = execution.start(plan)) {
            // The target may be one of the inputs, and some systems cannot replace a file that is open.
            return new Result.Count(export.run(query::next, execution.fileContext(), () -> {
                query.close();
                execution.confirmTypes();
            }));
        }
    }
}
