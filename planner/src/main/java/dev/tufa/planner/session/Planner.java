package dev.tufa.planner.session;

import com.google.common.base.Splitter;
import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.query.Query;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.bind.Binder;
import dev.tufa.planner.bind.BoundQuery;
import dev.tufa.planner.bind.Namespace;
import dev.tufa.planner.bind.Sources;
import dev.tufa.planner.logical.Source;
import dev.tufa.planner.optimize.Optimizer;
import dev.tufa.planner.optimize.Rewrite;
import dev.tufa.planner.parse.FileCall;
import dev.tufa.planner.parse.ParsedStatement;
import dev.tufa.planner.parse.Probe;
import dev.tufa.planner.parse.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;

/** Turns one parsed statement into a {@link Command}. It changes nothing, so it may run twice. */
final class Planner {
    private final Execution planning;

    private final FileNames files;
    private final Binder binder;
    private final Optimizer optimizer;

    private ParsedStatement parsed;

    /** Whether the data decided the statement's columns. */
    private boolean probed;

    Planner(Execution planning, ParsedStatement parsed, List<RelDataType> parameterTypes, int maxDepth) {
        checkParameterCount(parsed.parameterCount(), parameterTypes.size());
        if (!parsed.statement().queries().isEmpty()) {
            WarmUp.loadCalcite();
        }
        this.planning = planning;
        this.parsed = parsed;
        this.files = new FileNames(planning);
        this.optimizer = new Optimizer(planning.disabledRewrites());
        Namespace names =
                new Namespace(planning.snapshot(), planning.searchPath(), planning.attached(), planning.functions());
        this.binder =
                new Binder(names, this::findFiles, parameterTypes, maxDepth - parsed.depth(), planning.cancellation());
    }

    private List<String> answer(Probe probe) {
        BoundQuery bound = binder.bind(probe.query());
        if (probe.columns()) {
            return bound.labels();
        }
        List<String> values = new ArrayList<>();
        Optimizer careful = new Optimizer(Set.of(Rewrite.RUN_SUBQUERIES_EARLY));
        try (Query query = planning.start(careful.optimize(bound.rel(), bound.labels()))) {
            for (MaterializedBatch batch = query.next(); batch != null; batch = query.next()) {
                batch.intoRows().forEach(row -> values.add(String.valueOf(row.get(0))));
            }
        }
        return values;
    }

    /** Returns a binder for a statement that names no file and has no parameter. */
    static Binder plainBinder(Execution execution, int maxDepth) {
        return new Binder(
                new Namespace(
                        execution.snapshot(), execution.searchPath(), execution.attached(), execution.functions()),
                call -> {
                    throw new AssertionError(call);
                },
                List.of(),
                maxDepth,
                execution.cancellation());
    }

    static void checkParameterCount(int parameters, int bound) {
        if (parameters != bound) {
            throw new TufaException(
                    SqlState.UNDEFINED_PARAMETER,
                    "the statement has %d parameters but %d values were bound; use a PreparedStatement and set each"
                            .formatted(parameters, bound));
        }
    }

    static Set<Rewrite> parseRewrites(String names) {
        return Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(names.toUpperCase(Locale.ROOT))
                .map(Rewrite::valueOf)
                .collect(Collectors.toUnmodifiableSet());
    }

    boolean mayFailNeedlessly() {
        return optimizer.mayFailNeedlessly();
    }

    List<Type> parameterTypes() {
        return binder.parameterTypes();
    }

    Sources sources() {
        return binder.sources();
    }

    /** Whether the command may come again. Inserts of literals rarely do, and would push useful plans out. */
    boolean isWorthKeeping() {
        if (probed || planning.attached().wereUsed() || files.usedParameter()) {
            return false;
        }
        if (parsed.statement() instanceof Statement.Insert insert) {
            return parsed.parameterCount() > 0 || insert.query().getKind() != SqlKind.VALUES;
        }
        if (parsed.statement() instanceof Statement.Change
                || parsed.statement() instanceof Statement.Merge
                || parsed.statement() instanceof Statement.Returning) {
            return true;
        }
        return parsed.statement() instanceof Statement.Query || parsed.statement() instanceof Statement.Explain;
    }

    Command plan() {
        for (Probe probe = parsed.probe(); probe != null; probe = parsed.probe()) {
            parsed = probe.resume().apply(answer(probe));
            probed = true;
        }
        Statement statement = parsed.statement();
        if (statement instanceof Statement.Query query) {
            Plan plan = optimize(binder.bind(query.query()));
            return new Command.Select(plan, plan.schema());
        } else if (statement instanceof Statement.Explain explain) {
            return new Command.ShowPlan(optimize(binder.bind(explain.query())), explain.analyze());
        } else if (statement instanceof Statement.ShowTables show) {
            return Reports.showTables(show, binder.namespace());
        } else if (statement instanceof Statement.Describe describe) {
            return describe.summarize()
                    ? Summarize.plan(binder.bind(describe.query()), binder, this::optimize)
                    : Reports.describe(describe, binder);
        } else if (statement instanceof Statement.SearchPath path) {
            planning.session().checkMaySet("search_path");
            return Definitions.action(execution -> execution.session().setSearchPath(path.schemas()));
        } else if (statement instanceof Statement.Assign assign) {
            return Definitions.action(execution -> execution.session().set(assign.setting(), assign.value()));
        } else if (statement instanceof Statement.Control control) {
            return TransactionControl.of(control);
        } else if (statement instanceof Statement.Reset reset) {
            return Definitions.action(execution -> execution.session().reset(reset.setting()));
        } else if (statement instanceof Statement.ShowDatabases) {
            return Reports.showDatabases();
        } else if (statement instanceof Statement.Attach attach) {
            return Attaching.attach(attach);
        } else if (statement instanceof Statement.Detach detach) {
            return Attaching.detach(detach);
        } else if (statement instanceof Statement.Export export) {
            return CopyTo.of(
                    files.request(export.file()), optimize(binder.bind(export.query())), planning.fileContext());
        }
        planning.checkWritable();
        if (statement instanceof Statement.Insert insert) {
            return writesTo(insert.target().table()).insert(insert);
        } else if (statement instanceof Statement.Change change) {
            return writesTo(change.target().table()).change(change);
        } else if (statement instanceof Statement.Merge merge) {
            return writesTo(merge.target().table()).merge(merge);
        } else if (statement instanceof Statement.Returning returning) {
            return writesTo(returning.target().table()).returning(returning);
        } else if (statement instanceof Statement.Copy copy) {
            return writesTo(copy.table()).copy(copy, files);
        }
        return new Definitions(binder, this::optimize).plan(statement);
    }

    private Writes writesTo(SqlIdentifier table) {
        return new Writes(binder, this::optimize, table);
    }

    private Plan optimize(BoundQuery query) {
        planning.cancellation().check();
        return optimizer.optimize(query.rel(), query.labels());
    }

    private Source findFiles(FileCall call) {
        FileSet found = files.find(call, null);
        return new Source(found, found.open(planning.fileContext()).statistics());
    }
}
