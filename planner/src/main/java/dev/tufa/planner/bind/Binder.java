package dev.tufa.planner.bind;

import com.google.common.collect.Lists;
import dev.tufa.adapter.catalog.ViewDefinition;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.pipeline.Cancellation;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.ExpressionFactory;
import dev.tufa.planner.logical.Nodes;
import dev.tufa.planner.logical.Source;
import dev.tufa.planner.parse.FileCall;
import dev.tufa.planner.parse.Names;
import dev.tufa.planner.parse.ParsedStatement;
import dev.tufa.planner.translate.WithQuery;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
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
    private final Namespace namespace;
    private final Relations relations;
    private final Scalars scalars;
    private final Cancellation cancellation;
    private final IdentityHashMap<ViewDefinition, WithQuery.Definition> views = new IdentityHashMap<>(0);
    private @Nullable RelOptCluster cluster;
    private int depthLeft;

    /**
     * Starts a statement.
     *
     * @param files finds files, and describes them as a table
     * @param parameters the type of each parameter
     * @param depthLeft how much deeper the statement may get as its views are expanded
     */
    public Binder(
            Namespace namespace,
            Function<FileCall, Source> files,
            List<RelDataType> parameters,
            int depthLeft,
            Cancellation cancellation) {
        this.cancellation = cancellation;
        this.namespace = namespace;
        this.relations = new Relations(namespace, files, this::expand);
        this.scalars = new Scalars(parameters);
        this.depthLeft = depthLeft;
    }

    public Sources sources() {
        return namespace.sources();
    }

    public Namespace namespace() {
        return namespace;
    }

    Relations relations() {
        return relations;
    }

    public int depthLeft() {
        return depthLeft;
    }

    /** Returns for each parameter the type that the statement converts it to, or else its own. */
    public List<Type> parameterTypes() {
        return scalars.uses().types();
    }

    Scalars scalars() {
        return scalars;
    }

    /** Returns the tables and views that the statement itself names, without those behind its views. */
    public List<ViewDefinition.Reference> namedRelations() {
        return relations.named();
    }

    /** Returns the column names of each file or pattern that the statement itself names. */
    public Map<String, List<String>> namedFiles() {
        return relations.namedFiles();
    }

    public BoundQuery bind(SqlNode query) {
        return bind(query, Map.of());
    }

    /** Binds a query that reads another under a name. */
    public BoundQuery bind(SqlNode query, String name, BoundQuery input) {
        return bind(query, Map.of(name, new ViewTable(input.labels(), input::rel)));
    }

    /** Binds a query that may also read some tables that are not in the catalog. */
    BoundQuery bind(SqlNode query, Map<String, Table> ownTables) {
        CatalogReader.Finder finder =
                name -> ownTables.containsKey(name.name()) ? ownTables.get(name.name()) : relations.find(name);
        return bind(query, finder, namespace.searchPath(), namespace.attached().finders());
    }

    /** Binds some columns of a table that has no name. */
    public BoundQuery bind(Source source, List<Integer> columns) {
        RelNode scan = Relations.scan(new SourceTable(source), source.ref().name(), cluster());
        return new BoundQuery(
                Projections.project(scan, Lists.transform(columns, Projections.columns(scan)::get)),
                source.ref().schema().select(columns).names());
    }

    public BoundQuery bind(ViewDefinition view) {
        return new BoundQuery(expand(view), view.columnNames());
    }

    private RelOptCluster cluster() {
        if (cluster == null) {
            cluster = RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), ExpressionFactory.INSTANCE);
        }
        return cluster;
    }

    private BoundQuery bind(
            SqlNode query,
            CatalogReader.Finder tables,
            List<String> searchPath,
            Map<String, AttachedSchema.Finder> attached) {
        CatalogReader catalog = CatalogReader.of(tables, namespace.snapshot().schemas(), searchPath, attached);
        Validator validator = new Validator(catalog, scalars);
        try {
            SqlNode valid = validator.validate(query);
            List<String> labels =
                    List.copyOf(Nodes.map(validator.getValidatedNodeType(valid).getFieldNames(), Names::label));
            RelNode rel = new Converter(validator, catalog, cluster(), scalars).convert(valid);
            return new BoundQuery(rel, labels);
        } catch (CalciteException e) {
            throw namespace.attached().explain(validator.explain(e, namespace.tableNames()));
        }
    }

    private RelNode expand(ViewDefinition view) {
        WithQuery.Definition definition = views.get(view);
        if (definition == null) {
            definition = WithQuery.Definition.ofView(scalars.withoutPlaces(() -> bindText(view)));
            views.put(view, definition);
        }
        return definition.use(0);
    }

    private RelNode bindText(ViewDefinition view) {
        cancellation.check();
        int before = depthLeft;
        try {
            ParsedStatement parsed = ParsedStatement.parse(view.sql(), depthLeft, namespace.functions());
            depthLeft -= parsed.depth();
            BoundQuery query = bind(
                    parsed.statement().queries().get(0),
                    name -> relations.find(name, view, cluster()),
                    view.searchPath(),
                    namespace.attached().finders(view));
            if (query.labels().size() < view.columnNames().size()) {
                throw Relations.lostColumns();
            }
            return query.rel();
        } catch (TufaException e) {
            throw e.getMessage() != null && e.getMessage().startsWith("in view ")
                    ? e
                    : new TufaException(e.state(), "in view \"" + view.name() + "\": " + e.getMessage(), e.getCause());
        } finally {
            depthLeft = before;
        }
    }
}
