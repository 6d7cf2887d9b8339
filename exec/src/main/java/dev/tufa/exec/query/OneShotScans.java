package dev.tufa.exec.query;

import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.TableRef;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.ScanRequest;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.table.TableResolver;
import dev.tufa.exec.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets a plan scan a one-shot table in several places, as a self-join or a correlated subquery does. Its rows are then
 * read once into buffers, which may spill. A lone scan streams as ever.
 */
final class OneShotScans implements TableResolver {
    private final TableResolver tables;
    private final PlanNode root;
    private final QueryScope scope;
    private final Map<TableRef, Table> resolved = new HashMap<>();

    OneShotScans(TableResolver tables, PlanNode root, QueryScope scope) {
        this.tables = tables;
        this.root = root;
        this.scope = scope;
    }

    @Override
    public Table resolve(TableRef ref) {
        Table table = tables.resolve(ref);
        return table.isOneShot() ? resolved.computeIfAbsent(ref, absent -> forAllScans(ref, table)) : table;
    }

    private Table forAllScans(TableRef ref, Table table) {
        List<PlanNode.Scan> scans = new ArrayList<>();
        findScans(root, ref, new HashSet<>(), scans);
        if (scans.size() < 2) {
            return table;
        }
        List<Integer> columns = scans.stream()
                .flatMap(scan -> scan.columns().stream())
                .distinct()
                .toList();
        PlanNode.Scan whole = new PlanNode.Scan(ref, columns);
        Context context = scope.context(Explain.name(whole), Profile.OFF);
        Flow rows = Flow.of(Scans.splits(context, table, whole, Expr.Literal.TRUE, Long.MAX_VALUE));
        List<Split> buffered = new ArrayList<>();
        for (BatchBuffer buffer : context.drain(rows, () -> new BatchBuffer(context, Schema.unnamed(whole.types())))) {
            buffered.addAll(buffer.splits());
        }
        return new Buffered(ref.schema(), columns, buffered);
    }

    private static void findScans(PlanNode node, TableRef ref, Set<Integer> seenSubplans, List<PlanNode.Scan> scans) {
        if (node instanceof PlanNode.Scan scan && scan.table().equals(ref)) {
            scans.add(scan);
        } else if (!(node instanceof PlanNode.Shared subplan) || seenSubplans.add(subplan.id())) {
            node.inputs().forEach(input -> findScans(input, ref, seenSubplans, scans));
        }
    }

    /** Some columns of a table, in the order in which the splits hold them. */
    private record Buffered(Schema schema, List<Integer> columns, List<Split> rows) implements Table {
        @Override
        public List<Split> splits(ScanRequest request) {
            return rows.stream()
                    .map(split -> Split.of(split.estimatedRows(), () -> select(split, request)))
                    .toList();
        }

        private BatchReader select(Split split, ScanRequest request) {
            BatchReader reader = split.open(request.context().backend());
            List<Integer> wanted =
                    request.columns().stream().map(columns::indexOf).toList();
            return new BatchReader() {
                @Override
                public @Nullable MaterializedBatch next() {
                    MaterializedBatch batch = reader.next();
                    return batch == null ? null : batch.intoColumns(wanted);
                }

                @Override
                public void close() {
                    reader.close();
                }
            };
        }
    }
}
