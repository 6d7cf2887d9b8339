package dev.tufa.planner.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.adapter.catalog.Definition;
import dev.tufa.adapter.catalog.QualifiedName;
import dev.tufa.adapter.catalog.RegisteredDefinition;
import dev.tufa.adapter.catalog.TableDefinition;
import dev.tufa.adapter.catalog.ViewDefinition;
import dev.tufa.adapter.fileset.FileSet;
import dev.tufa.adapter.stored.StoredTable;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.Statistics;
import dev.tufa.exec.type.Field;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import dev.tufa.planner.function.ExpressionFactory;
import dev.tufa.planner.logical.Source;
import dev.tufa.planner.metadata.InformationSchema;
import dev.tufa.planner.parse.FileCall;
import dev.tufa.planner.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.Table;
import org.jspecify.annotations.Nullable;

/** Turns the names in FROM into tables for Calcite. */
final class Relations {
    private final Namespace namespace;
    private final Function<FileCall, Source> files;
    private final Function<ViewDefinition, RelNode> expansion;
    private final List<ViewDefinition.Reference> named = new ArrayList<>();
    private final Map<String, List<String>> namedFiles = new HashMap<>();

    Relations(Namespace namespace, Function<FileCall, Source> files, Function<ViewDefinition, RelNode> expansion) {
        this.namespace = namespace;
        this.files = files;
        this.expansion = expansion;
    }

    /** Returns the tables and views that the statement itself has named, without those behind its views. */
    List<ViewDefinition.Reference> named() {
        return List.copyOf(named);
    }

    Map<String, List<String>> namedFiles() {
        return Map.copyOf(namedFiles);
    }

    /** Finds a name of the statement itself. */
    @Nullable
    Table find(QualifiedName name) {
        Table outside = outsideCatalog(name);
        Definition definition = outside == null ? namespace.find(name) : null;
        if (definition instanceof TableDefinition table) {
            named.add(new ViewDefinition.Reference(name, table.name(), table.schema(), Set.of()));
            return stored(table, table.schema());
        } else if (definition instanceof RegisteredDefinition table) {
            named.add(new ViewDefinition.Reference(name, table.name(), table.schema(), Set.of()));
            return registered(table);
        } else if (definition instanceof ViewDefinition view) {
            // Only the names of a view's columns are fixed.
            Schema columns = new Schema(Lists.transform(view.columnNames(), label -> new Field(label, Type.BOOLEAN)));
            named.add(new ViewDefinition.Reference(name, view.name(), columns, Set.of()));
            return new ViewTable(view.columnNames(), () -> expansion.apply(view));
        } else if (outside != null && FileCall.fromName(name.name()) != null) {
            namedFiles.put(name.name(), outside.getRowType(Types.FACTORY).getFieldNames());
        }
        return outside;
    }

    /** Finds a name in a view's text, as it was when the view was made. */
    @Nullable
    Table find(QualifiedName name, ViewDefinition within, RelOptCluster cluster) {
        for (ViewDefinition.Reference reference : within.references()) {
            if (reference.written().equals(name)) {
                Definition target = requireNonNull(namespace.find(reference.target()));
                if (target instanceof RegisteredDefinition table) {
                    return registered(table);
                }
                return target instanceof TableDefinition table
                        ? asBefore(table, reference, cluster)
                        : new ViewTable(reference.columns().names(), () -> expansion.apply((ViewDefinition) target));
            }
        }
        Table outside = outsideCatalog(name);
        List<String> columns = within.fileColumns().get(name.name());
        return outside == null || columns == null ? outside : asBefore(outside, columns, cluster);
    }

    /** Returns files with those of their earlier columns that are left, in the earlier order. */
    private static Table asBefore(Table rows, List<String> before, RelOptCluster cluster) {
        RelDataType now = rows.getRowType(Types.FACTORY);
        if (now.getFieldNames().equals(before)) {
            return rows;
        }
        List<String> kept = new ArrayList<>();
        List<RexNode> columns = new ArrayList<>();
        for (String name : before) {
            RelDataTypeField field = now.getField(name, false, false);
            if (field != null) {
                kept.add(name);
                columns.add(RexInputRef.of(field.getIndex(), now));
            }
        }
        if (kept.isEmpty()) {
            throw lostColumns();
        }
        return new ViewTable(kept, () -> Projections.project(scan(rows, "files", cluster), columns));
    }

    static TufaException lostColumns() {
        return new TufaException(
                SqlState.UNDEFINED_COLUMN,
                "its files have lost a column that they had when it was made; make the view again");
    }

    private Table asBefore(TableDefinition table, ViewDefinition.Reference reference, RelOptCluster cluster) {
        List<Integer> kept = reference.kept();
        Schema before = reference.columns();
        Table rows = stored(
                table,
                new Schema(IntStream.range(0, kept.size())
                        .mapToObj(i -> new Field(
                                before.name(kept.get(i)), table.schema().type(i)))
                        .toList()));
        if (reference.dropped().isEmpty()) {
            return rows;
        }
        return new ViewTable(before.names(), () -> {
            RelNode scan = scan(rows, table.name().name(), cluster);
            List<RexNode> columns = new ArrayList<>();
            for (int column = 0; column < before.size(); column++) {
                columns.add(
                        kept.contains(column)
                                ? RexInputRef.of(kept.indexOf(column), scan.getRowType())
                                : ExpressionFactory.INSTANCE.makeNullLiteral(
                                        Types.toCalcite(before.type(column).withNullable(true))));
            }
            return Projections.project(scan, columns);
        });
    }

    static RelNode scan(Table rows, String name, RelOptCluster cluster) {
        RelOptTable scanned =
                RelOptTableImpl.create(null, rows.getRowType(Types.FACTORY), List.of(name), rows, type -> null);
        return LogicalTableScan.create(cluster, scanned, List.of());
    }

    /** Returns a stored table, seen as having these columns. */
    Table stored(TableDefinition table, Schema columns) {
        StoredTable rows = namespace.snapshot().table(table.name());
        namespace.sources().add(table, rows.rowCount());
        TableRef ref = new TableRef.Stored(table.name().schema(), table.name().name(), columns);
        boolean seesKey = table.primaryKey().stream().allMatch(column -> column < columns.size());
        return new SourceTable(new Source(ref, rows.statistics(), seesKey ? table.primaryKey() : List.of(), rows));
    }

    private static Table registered(RegisteredDefinition table) {
        TableRef ref = new TableRef.Stored(table.name().schema(), table.name().name(), table.schema());
        return new SourceTable(new Source(ref, table.statistics()));
    }

    private @Nullable Table outsideCatalog(QualifiedName name) {
        FileCall call = FileCall.fromName(name.name());
        if (call != null) {
            Source source = files.apply(call);
            namespace.sources().add((FileSet) source.ref());
            return new SourceTable(source);
        }
        InformationSchema listing = InformationSchema.find(name);
        return listing == null
                ? null
                : new SourceTable(new Source(listing.ref(), Statistics.of(InformationSchema.TYPICAL_ROWS)));
    }
}
