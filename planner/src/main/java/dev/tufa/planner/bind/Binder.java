package dev.tufa.planner.bind;

import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.Snapshot;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.catalog.ViewDefinition;
import dev.tufa.adapter.file.FileSource;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.planner.function.ExpressionFactory;
import dev.tufa.planner.logical.Source;
import dev.tufa.planner.parse.Names;
import dev.tufa.planner.parse.ParsedStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds the queries of one statement to one snapshot. */
public final class Binder {
    /** The one schema, which holds every table and view. */
    public static final String SCHEMA = "public";

    private final Snapshot snapshot;
    private final Function<String, FileSource> files;
    private final Scalars scalars;
    private final Sources sources = new Sources();
    private @Nullable RelOptCluster cluster;
    private final List<String> named = new ArrayList<>();
    private int depthLeft;

    /**
     * Starts a statement.
     *
     * @param files describes the file at a path
     * @param parameters the type of each parameter
     * @param depthLeft how much deeper the statement may get as its views are expanded
     */
    public Binder(Snapshot snapshot, Function<String, FileSource> files, List<RelDataType> parameters, int depthLeft) {
        this.snapshot = snapshot;
        this.files = files;
        this.scalars = new Scalars(parameters);
        this.depthLeft = depthLeft;
    }

    public Sources sources() {
        return sources;
    }

    Scalars scalars() {
        return scalars;
    }

    /** Returns the tables and views that the statement itself names, without those behind its views. */
    public List<String> namedRelations() {
        return List.copyOf(named);
    }

    public BoundQuery bind(SqlNode query) {
        return bind(query, name -> {
            Table table = table(name);
            if (table != null && Names.fileOf(name) == null) {
                named.add(name);
            }
            return table;
        });
    }

    private BoundQuery bind(SqlNode query, CatalogReader.Finder tables) {
        if (cluster == null) {
            cluster = RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), ExpressionFactory.INSTANCE);
        }
        CatalogReader catalog = CatalogReader.of(tables);
        try {
            Validator validator = new Validator(catalog, scalars);
            SqlNode valid = validator.validate(query);
            List<String> labels = validator.getValidatedNodeType(valid).getFieldNames().stream()
                    .map(Names::label)
                    .toList();
            RelNode rel = new Converter(validator, catalog, cluster, scalars).convert(valid);
            return new BoundQuery(rel, labels);
        } catch (CalciteException e) {
            throw ValidationErrors.translate(e);
        }
    }

    private @Nullable Table table(String name) {
        String path = Names.fileOf(name);
        if (path != null) {
            FileSource file = files.apply(path);
            sources.add(file);
            return new SourceTable(new Source(file.ref(), file.estimatedRows(), List.of(), null));
        }
        Definition definition = snapshot.find(name);
        if (definition instanceof TableDefinition table) {
            StoredTable rows = snapshot.table(name);
            sources.add(table, rows.rowCount());
            TableRef ref = new TableRef.Stored(table.name(), table.schema());
            return new SourceTable(new Source(ref, rows.rowCount(), table.primaryKey(), rows));
        } else if (definition instanceof ViewDefinition view) {
            sources.add(view);
            return new ViewTable(view.columnNames(), () -> expand(view));
        }
        return null;
    }

    private RelNode expand(ViewDefinition view) {
        int before = depthLeft;
        try {
            ParsedStatement parsed = ParsedStatement.parse(view.sql(), depthLeft);
            depthLeft -= parsed.depth();
            return bind(parsed.statement().queries().get(0), this::table).rel();
        } catch (TufaException e) {
            throw e.getMessage() != null && e.getMessage().startsWith("in view ")
                    ? e
                    : new TufaException(e.state(), "in view \"" + view.name() + "\": " + e.getMessage(), e.getCause());
        } finally {
            depthLeft = before;
        }
    }
}
