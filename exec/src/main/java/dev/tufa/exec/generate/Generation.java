package dev.tufa.exec.generate;

import com.google.common.collect.Lists;
import dev.tufa.exec.buffer.StagedRows;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.memory.Workspace;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Operator;
import dev.tufa.exec.pipeline.Slicer;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.type.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs a node of generators. */
public final class Generation {
    private static final int MAX_MORSELS = 1024;

    private Generation() {}

    public static Flow run(Context context, Flow input, PlanNode.Generate node) {
        if (node.generators().get(0).function() != null) {
            return Slicer.after(input.then(() -> new UserRows(context, node)), node.types());
        } else if (node.generators().get(0).operation() == Generator.Operation.ITEMS) {
            return Slicer.after(input.then(() -> new Interleaver(node, context.batchRows())), node.types());
        }
        return isLoneSeries(node) ? inMorsels(context, input, node) : zip(context, input, node);
    }

    private static Flow zip(Context context, Flow input, PlanNode.Generate node) {
        int batchRows = context.tuning().batchRows();
        Supplier<Operator> operator = Unnester.suits(node)
                ? () -> new Unnester(node, batchRows)
                : () -> new Zipper(node, batchRows, zone(context));
        return Slicer.after(input.then(operator), node.types());
    }

    private static ZoneId zone(Context context) {
        return context.bindings().start().getZone();
    }

    /** Whether a node is one series for one row, which would otherwise be the work of one worker. */
    private static boolean isLoneSeries(PlanNode.Generate node) {
        PlanNode source = node.input() instanceof PlanNode.Project project ? project.input() : node.input();
        return source instanceof PlanNode.Values values
                && values.rows().size() == 1
                && node.generators().size() == 1
                && node.generators().get(0).arguments().size() == 3;
    }

    /** Runs a series as many shorter ones, in order. Each has the input row, and then its own start and stop. */
    private static Flow inMorsels(Context context, Flow input, PlanNode.Generate node) {
        Generator whole = node.generators().get(0);
        List<Type> types = node.input().types();
        StagedRows row = new StagedRows(Schema.unnamed(types), Workspace.NONE);
        context.drain(input, () -> row::append);
        Series series = new Series(whole, zone(context));
        series.open(row.batch());
        long length = series.start(0);
        long share =
                series.followsCalendar() ? length : Math.max(context.tuning().segmentRows(), length / MAX_MORSELS);
        int overlap = whole.operation() == Generator.Operation.SERIES ? 1 : 0;
        List<Split> splits = new ArrayList<>();
        for (long from = 0; from < length; from += Math.min(share, length - from)) {
            long rows = Math.min(share, length - from);
            long stop = from + rows < length
                    ? series.after(from + rows - overlap)
                    : row.column(whole.arguments().get(1)).words()[0];
            List<Vector> cells = new ArrayList<>();
            IntStream.range(0, types.size()).forEach(column -> cells.add(row.column(column)));
            cells.addAll(List.of(word(whole.type(), series.after(from)), word(whole.type(), stop)));
            splits.add(morsel(context, cells, rows));
        }
        return zipParts(context, Flow.of(splits), types, whole);
    }

    private static Split morsel(Context context, List<Vector> cells, long rows) {
        Schema schema = Schema.unnamed(Lists.transform(cells, Vector::type));
        // Made now, since the morsels share vectors that only one thread may read.
        MaterializedBatch batch = MaterializedBatch.copyOf(schema, 1, cells::get, context.backend());
        context.owner().onRelease(batch::close);
        return Split.of(Math.min(rows, Integer.MAX_VALUE), () -> BatchReader.of(() -> batch.select(batch.selection())));
    }

    private static Flow zipParts(Context context, Flow parts, List<Type> types, Generator whole) {
        int width = types.size();
        List<Type> partTypes = new ArrayList<>(types);
        partTypes.addAll(List.of(whole.type(), whole.type()));
        Generator part = new Generator(
                whole.operation(), List.of(width, width + 1, whole.arguments().get(2)), whole.type());
        List<Expr> outputs = new ArrayList<>();
        types.forEach(type -> outputs.add(new Expr.ColumnRef(outputs.size(), type)));
        outputs.add(new Expr.ColumnRef(width + 2, whole.type()));
        PlanNode.Generate node = new PlanNode.Generate(new PlanNode.Values(partTypes, List.of()), List.of(part));
        return Steps.project(context, zip(context, parts, node), outputs);
    }

    private static Vector word(Type type, long word) {
        Vector vector = new Vector(type);
        vector.appendWord(word);
        return vector;
    }
}
