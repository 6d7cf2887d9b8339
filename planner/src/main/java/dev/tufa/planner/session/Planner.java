package dev.tufa.planner.session;

import com.google.common.base.Splitter;
import com.google.common.io.Files;
import dev.tufa.adapter.catalog.IfExists;
import dev.tufa.adapter.catalog.Insertion;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.catalog.ViewDefinition;
import dev.tufa.adapter.csv.CsvFiles;
import dev.tufa.adapter.file.FileSource;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.bind.Binder;
import dev.tufa.planner.bind.BoundQuery;
import dev.tufa.planner.bind.InsertedRows;
import dev.tufa.planner.bind.Sources;
import dev.tufa.planner.error.Errors;
import dev.tufa.planner.optimize.Optimizer;
import dev.tufa.planner.optimize.Rewrite;
import dev.tufa.planner.parse.ParsedStatement;
import dev.tufa.planner.parse.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;

/** Turns one parsed statement into a {@link Command}. It changes nothing, so it may run twice. */
final class Planner {
    private static final Set<String> OTHER_FORMATS =
            Set.of("parquet", "arrow", "arrows", "feather", "json", "jsonl", "ndjson", "xlsx", "gz", "zst", "zip");

    private final Execution planning;
    private final ParsedStatement parsed;
    private final Binder binder;

    Planner(Execution planning, ParsedStatement parsed, List<RelDataType> parameterTypes, int maxDepth) {
        if (parameterTypes.size() != parsed.parameterCount()) {
            throw new TufaException(
                    SqlState.UNDEFINED_PARAMETER,
                    "the statement has %d parameters but %d values were bound; use a PreparedStatement and set each"
                            .formatted(parsed.parameterCount(), parameterTypes.size()));
        }
        if (!parsed.statement().queries().isEmpty()) {
            WarmUp.loadCalcite();
        }
        this.planning = planning;
        this.parsed = parsed;
        this.binder = new Binder(planning.snapshot(), this::describeFile, parameterTypes, maxDepth - parsed.depth());
    }

    static Set<Rewrite> parseRewrites(String names) {
        return Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(names.toUpperCase(Locale.ROOT))
                .map(Rewrite::valueOf)
                .collect(Collectors.toUnmodifiableSet());
    }

    Sources sources() {
        return binder.sources();
    }

    /** Whether the command may come again. Inserts of literals rarely do, and would push useful plans out. */
    boolean isWorthKeeping() {
        if (parsed.statement() instanceof Statement.Insert insert) {
            return parsed.parameterCount() > 0 || insert.query().getKind() != SqlKind.VALUES;
        }
        return parsed.statement() instanceof Statement.Query || parsed.statement() instanceof Statement.Explain;
    }

    Command plan() {
        Statement statement = parsed.statement();
        if (statement instanceof Statement.Query query) {
            Plan plan = optimize(binder.bind(query.query()));
            return new Command.Select(plan, plan.schema());
        } else if (statement instanceof Statement.Explain explain) {
            return new Command.ShowPlan(optimize(binder.bind(explain.query())), explain.analyze());
        } else if (statement instanceof Statement.Assign assign) {
            return Definitions.action(execution -> execution.session().set(assign.setting(), assign.value()));
        }
        planning.checkWritable();
        if (statement instanceof Statement.Insert insert) {
            return insert(insert);
        } else if (statement instanceof Statement.Copy copy) {
            return copy(copy);
        } else if (statement instanceof Statement.CreateTableAs create) {
            return createTableAs(create);
        } else if (statement instanceof Statement.CreateView create) {
            return createView(create);
        } else if (statement instanceof Statement.CreateTable create) {
            return Definitions.createTable(create);
        } else if (statement instanceof Statement.CreateIndex create) {
            return Definitions.createIndex(create, planning.snapshot());
        }
        return Definitions.drop((Statement.Drop) statement);
    }

    private Plan optimize(BoundQuery query) {
        planning.cancellation().check();
        Set<Rewrite> disabled = planning.settings().get(Setting.INTERNAL_DISABLED_REWRITES, Set.of());
        return Optimizer.optimize(query.rel(), query.labels(), disabled);
    }

    private FileSource describeFile(String path) {
        checkReadable(path);
        return CsvFiles.describe(path, Map.of(), planning.environment(), planning.cancellation());
    }

    private void checkReadable(String path) {
        planning.checkFileAccess(path);
        String extension = Files.getFileExtension(path).toLowerCase(Locale.ROOT);
        if (OTHER_FORMATS.contains(extension)) {
            throw TufaException.unsupported("cannot read '" + path + "' as CSV, and the format ." + extension);
        }
    }

    private Command insert(Statement.Insert insert) {
        TableDefinition table = Definitions.table(insert.table(), planning.snapshot());
        sources().add(table);
        InsertedRows rows =
                new InsertedRows(binder, table.schema(), Definitions.columns(insert.columns(), table.schema()));
        PlanNode values = rows.planValues(insert.query());
        return new Command.Insert(
                table, values != null ? new Plan(values, table.schema().names()) : optimize(rows.bind(insert.query())));
    }

    private Command copy(Statement.Copy copy) {
        checkReadable(copy.path());
        TableDefinition table = Definitions.table(copy.table(), planning.snapshot());
        Schema schema = table.schema();
        List<Integer> targets =
                copy.columns().isEmpty() ? first(schema.size()) : Definitions.columns(copy.columns(), schema);
        FileSource file = CsvFiles.forCopy(copy.path(), copy.options(), schema.select(targets));
        List<Expr> columns = new ArrayList<>();
        for (int column = 0; column < schema.size(); column++) {
            Type type = schema.type(column).withNullable(true);
            int field = targets.indexOf(column);
            columns.add(field < 0 ? new Expr.Literal(null, type) : new Expr.ColumnRef(field, type));
        }
        PlanNode scan = new PlanNode.Scan(file.ref(), first(targets.size()));
        return new Command.Insert(table, new Plan(new PlanNode.Project(scan, columns), schema.names()));
    }

    private Command createTableAs(Statement.CreateTableAs create) {
        String name = Definitions.name(create.name());
        if (create.ifNotExists() && planning.snapshot().find(name) != null) {
            return Definitions.action(execution -> {});
        }
        BoundQuery query = renamed(binder.bind(create.query()), create.columns());
        TableDefinition table = new TableDefinition(name, query.schema(), List.of());
        Plan plan = optimize(query);
        return execution -> {
            try (Insertion insertion =
                    execution.catalog().createTableAs(table, create.ifNotExists() ? IfExists.SKIP : IfExists.FAIL)) {
                return execution.store(plan, insertion);
            }
        };
    }

    private Command createView(Statement.CreateView create) {
        BoundQuery query = renamed(binder.bind(create.query()), create.columns());
        ViewDefinition view = new ViewDefinition(
                Definitions.name(create.name()), create.sql(), query.labels(), binder.namedRelations());
        return Definitions.create(view, create.orReplace() ? IfExists.REPLACE : IfExists.FAIL);
    }

    private static BoundQuery renamed(BoundQuery query, List<SqlIdentifier> names) {
        List<String> labels = new ArrayList<>(query.labels());
        for (int i = 0; i < names.size(); i++) {
            if (i >= labels.size()) {
                throw Errors.at(
                        names.get(i).getParserPosition(),
                        SqlState.SYNTAX_ERROR,
                        names.size() + " column names are given, but the query has " + labels.size() + " columns");
            }
            labels.set(i, names.get(i).getSimple());
        }
        return new BoundQuery(query.rel(), labels);
    }

    private static List<Integer> first(int count) {
        return IntStream.range(0, count).boxed().toList();
    }
}
