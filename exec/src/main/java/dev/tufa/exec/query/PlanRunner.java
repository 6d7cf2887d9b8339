package dev.tufa.exec.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.exec.aggregate.AggregateHalves;
import dev.tufa.exec.aggregate.Aggregation;
import dev.tufa.exec.aggregate.LargestGroups;
import dev.tufa.exec.buffer.BatchBuffer;
import dev.tufa.exec.column.Column;
import dev.tufa.exec.column.ColumnBuilder;
import dev.tufa.exec.column.MaterializedBatch;
import dev.tufa.exec.expression.Bindings;
import dev.tufa.exec.expression.Constants;
import dev.tufa.exec.expression.Filters;
import dev.tufa.exec.expression.RowFilter;
import dev.tufa.exec.generate.Generation;
import dev.tufa.exec.join.HashJoin;
import dev.tufa.exec.join.KeyFilter;
import dev.tufa.exec.join.LookupJoin;
import dev.tufa.exec.pipeline.Context;
import dev.tufa.exec.pipeline.Flow;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.pipeline.QueryScope;
import dev.tufa.exec.pipeline.Steps;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.sort.Sorter;
import dev.tufa.exec.sort.TopN;
import dev.tufa.exec.table.BatchReader;
import dev.tufa.exec.table.Split;
import dev.tufa.exec.table.Table;
import dev.tufa.exec.table.TableResolver;
import dev.tufa.exec.type.Schema;
import dev.tufa.exec.window.RankLimit;
import dev.tufa.exec.window.Windows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns plan nodes into flows. Opening a node runs the blocking operators below it, and a join opens its left input
 * only after its right one is complete, so that the right keys can go down the left as filters.
 */
final class PlanRunner {
    private static final long ALL_ROWS = Long.MAX_VALUE;

    private final QueryScope scope;
    private final TableResolver tables;
    private final Map<PlanNode, Profile> profiles;
    private final Map<Integer, PlanNode> subplans;
    private final @Nullable Round round;
    private final Map<Integer, List<Split>> shared = new HashMap<>();

    /** What a top-N wants of the aggregate that is opened next, which has only projections above it. */
    private @Nullable TopCounts topCounts;

    /** The round of a recursion whose step a runner runs, and the runner of that recursion. */
    private record Round(int id, List<Split> workingRows, PlanRunner outer) {}

    /** Nodes without an entry in {@code profiles}, which goes by identity, are not measured. */
    PlanRunner(QueryScope scope, TableResolver tables, Map<PlanNode, Profile> profiles) {
        this.scope = scope;
        this.tables = tables;
        this.profiles = profiles;
        this.subplans = new HashMap<>();
        this.round = null;
    }

    private PlanRunner(QueryScope scope, Round round) {
        this.scope = scope;
        this.tables = round.outer().tables;
        this.profiles = round.outer().profiles;
        this.subplans = round.outer().subplans;
        this.round = round;
    }

    Flow open(PlanNode root) {
        findSubplans(root);
        return open(root, List.of());
    }

    /** Of a shared subplan's occurrences, the one to run is the first, since EXPLAIN shows that one. */
    private void findSubplans(PlanNode node) {
        if (!(node instanceof PlanNode.Shared subplan) || subplans.putIfAbsent(subplan.id(), subplan.input()) == null) {
            node.inputs().forEach(this::findSubplans);
        }
    }

    private Flow open(PlanNode node, List<SidewaysFilter> filters) {
        Context context = context(node);
        context.checkCancelled();
        FilterRoutes routes = FilterRoutes.of(node, filters);
        return profile(node).watch(apply(routes.here(), operate(context, node, routes)));
    }

    private Profile profile(PlanNode node) {
        return profiles.getOrDefault(node, Profile.OFF);
    }

    private Context context(PlanNode node) {
        return scope.context(Explain.name(node), profile(node));
    }

    private Flow operate(Context context, PlanNode node, FilterRoutes routes) {
        List<SidewaysFilter> filters = routes.first();
        if (node instanceof PlanNode.Scan scan) {
            return apply(filters, scan(scan, create(filters), Expr.Literal.TRUE, ALL_ROWS));
        } else if (node instanceof PlanNode.Filter filter) {
            return filter(context, filter, filters, ALL_ROWS);
        } else if (node instanceof PlanNode.Project project) {
            return Steps.project(context, open(project.input(), filters), project.expressions());
        } else if (node instanceof PlanNode.Join join) {
            return join(context, join, filters, open(join.right(), routes.second()));
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return aggregate(context, aggregate, open(aggregate.input(), filters));
        } else if (node instanceof PlanNode.PartialAggregate half) {
            return AggregateHalves.run(context, open(half.input(), filters), half);
        } else if (node instanceof PlanNode.FinalAggregate half) {
            return AggregateHalves.run(context, open(half.input(), filters), half);
        } else if (node instanceof PlanNode.Sort sort) {
            return Sorter.sort(context, open(sort.input(), filters), sort.types(), sort.keys());
        } else if (node instanceof PlanNode.Limit limit) {
            return limit(context, limit);
        } else if (node instanceof PlanNode.Window window) {
            return Windows.evaluate(context, open(window.input(), filters), window);
        } else if (node instanceof PlanNode.Expand expand) {
            return Steps.expand(context, open(expand.input(), filters), expand.projections());
        } else if (node instanceof PlanNode.UnionAll union) {
            return Flow.concat(Lists.transform(union.inputs(), input -> () -> open(input, filters)));
        } else if (node instanceof PlanNode.Shared subplan) {
            return Flow.of(shared(subplan));
        } else if (node instanceof PlanNode.Generate generate) {
            return Generation.run(context, open(generate.input(), filters), generate);
        } else if (node instanceof PlanNode.Sample sample) {
            Table table = tables.resolve(sample.input().table());
            return Sampler.sample(
                    context, Scans.splits(context, table, sample.input(), Expr.Literal.TRUE, ALL_ROWS), sample);
        } else if (node instanceof PlanNode.Recursion recursion) {
            return Recursion.run(
                    context,
                    profile(node),
                    recursion,
                    streaming(recursion),
                    (part, own, rows) -> openRound(recursion, part, own, rows));
        } else if (node instanceof PlanNode.WorkingRows working) {
            return Flow.of(workingRows(working.id()));
        }
        PlanNode.Values values = (PlanNode.Values) node;
        return Flow.of(List.of(Split.of(values.rows().size(), () -> BatchReader.of(() -> values(context, values)))));
    }

    private Flow aggregate(Context context, PlanNode.Aggregate node, Flow input) {
        TopCounts top = topCounts;
        topCounts = null;
        if (top == null) {
            return Aggregation.run(context, input, node);
        }
        Supplier<Flow> again = () -> new PlanRunner(scope, tables, Map.of()).open(node.input());
        return new LargestGroups(context, node, top.call(), top.wanted(), again).run(input);
    }

    private static List<RowFilter> create(List<SidewaysFilter> filters) {
        return new ArrayList<>(Lists.transform(filters, SidewaysFilter::create));
    }

    private static Flow apply(List<SidewaysFilter> filters, Flow flow) {
        return filters.isEmpty() ? flow : Steps.filter(flow, () -> create(filters));
    }

    private Flow scan(PlanNode.Scan scan, List<RowFilter> filters, Expr condition, long limit) {
        Table table = tables.resolve(scan.table());
        Context context = context(scan);
        return Scans.open(
                context, table, Scans.splits(context, table, scan, condition, limit), scan.columns(), filters);
    }

    /** Over a scan, the condition and the filters from above are one conjunction, which finds its own best order. */
    private Flow filter(Context context, PlanNode.Filter filter, List<SidewaysFilter> filters, long limit) {
        if (!(filter.input() instanceof PlanNode.Scan scan)) {
            Flow input = filter.input() instanceof PlanNode.Window window
                    ? filteredWindow(window, filter.condition(), filters)
                    : open(filter.input(), filters);
            return Steps.filter(context, input, bindings -> Filters.compile(filter.condition(), bindings));
        }
        Function<Bindings, List<RowFilter>> all = bindings -> {
            List<RowFilter> tests = create(filters);
            tests.addAll(Filters.compile(filter.condition(), bindings));
            return tests;
        };
        Flow rows = scan(scan, all.apply(context.bindings()), filter.condition(), limit);
        return Steps.filter(context, profile(scan).watch(rows), all);
    }

    /** Opens a window as any other node, but for the rows that a condition on their rank lets it skip. */
    private Flow filteredWindow(PlanNode.Window window, Expr condition, List<SidewaysFilter> filters) {
        Context context = context(window);
        FilterRoutes routes = FilterRoutes.of(window, filters);
        Flow input = RankLimit.thin(context, open(window.input(), routes.first()), window, condition);
        return profile(window).watch(apply(routes.here(), Windows.evaluate(context, input, window)));
    }

    private Flow join(Context context, PlanNode.Join join, List<SidewaysFilter> filters, Flow right) {
        boolean searchable = LookupJoin.suits(context, join)
                && Scans.isSearchable(join.left(), join.keys().get(0).left(), tables);
        Flow lookedUp = searchable ? LookupJoin.tryRun(context, join, () -> open(join.left(), filters), right) : null;
        return lookedUp != null ? lookedUp : HashJoin.run(context, join, new Left(join.left(), filters), right);
    }

    /** A join's left input, with the filters that come from above the join. */
    private final class Left implements HashJoin.LeftInput {
        private final PlanNode node;
        private final List<SidewaysFilter> inherited;

        Left(PlanNode node, List<SidewaysFilter> inherited) {
            this.node = node;
            this.inherited = inherited;
        }

        @Override
        public Flow open(List<Map.Entry<Integer, Supplier<KeyFilter>>> keys) {
            List<SidewaysFilter> filters = new ArrayList<>(inherited);
            for (Map.Entry<Integer, Supplier<KeyFilter>> key : keys) {
                IntFunction<RowFilter> factory = column -> key.getValue().get().on(column);
                filters.add(new SidewaysFilter(key.getKey(), factory, SidewaysFilter.Role.JOIN));
            }
            return PlanRunner.this.open(node, filters);
        }

        @Override
        public long sortedRows(int column) {
            return Scans.sortedRows(node, column, tables);
        }
    }

    private Flow limit(Context context, PlanNode.Limit limit) {
        Limiter.Bounds bounds = Limiter.Bounds.of(limit, context.bindings());
        if (bounds.limit() == 0) {
            return Flow.empty();
        }
        if (limit.input() instanceof PlanNode.Sort sort && bounds.end() < Long.MAX_VALUE) {
            TopN.Rows top = topN(sort, bounds);
            Limiter.Bounds rest = new Limiter.Bounds(bounds.offset() - top.skipped(), bounds.limit());
            return Limiter.limit(context, profile(sort).watch(top.flow()), limit.types(), rest);
        }
        return Limiter.limit(context, openFirst(limit.input(), bounds.end()), limit.types(), bounds);
    }

    /** Opens a node of which only the first rows are needed, and tells a scan just below it so. */
    private Flow openFirst(PlanNode node, long rows) {
        Flow flow;
        if (node instanceof PlanNode.Project project) {
            flow = Steps.project(context(node), openFirst(project.input(), rows), project.expressions());
        } else if (node instanceof PlanNode.Filter filter) {
            flow = filter(context(node), filter, List.of(), rows);
        } else if (node instanceof PlanNode.Scan scan) {
            flow = scan(scan, List.of(), Expr.Literal.TRUE, rows);
        } else {
            return open(node, List.of());
        }
        return profile(node).watch(flow);
    }

    private TopN.Rows topN(PlanNode.Sort sort, Limiter.Bounds bounds) {
        TopN topN = new TopN(context(sort), sort.types(), sort.keys(), bounds.end());
        SidewaysFilter bound = new SidewaysFilter(
                sort.keys().get(0).column(), column -> topN.boundFilter(column).get(), SidewaysFilter.Role.BOUND);
        topCounts = TopCounts.below(sort, bounds.end(), tables, context(sort).splitRows());
        return topN.run(open(sort.input(), List.of(bound)), bounds.offset());
    }

    /** A measured plan runs as it is shown. */
    private @Nullable StreamingStep streaming(PlanNode.Recursion recursion) {
        return profiles.isEmpty() ? StreamingStep.of(recursion.step(), recursion.id(), tables) : null;
    }

    private Flow openRound(
            PlanNode.Recursion recursion, PlanNode part, QueryScope own, @Nullable List<Split> workingRows) {
        return workingRows == null
                ? open(part, List.of())
                : new PlanRunner(own, new Round(recursion.id(), workingRows, this)).open(part, List.of());
    }

    private List<Split> workingRows(int id) {
        Round current = requireNonNull(round);
        return current.id() == id ? current.workingRows() : current.outer().workingRows(id);
    }

    /** Within a recursion, a subplan runs anew in each round only if it reads the round before. */
    private List<Split> shared(PlanNode.Shared subplan) {
        if (round != null && !StreamingStep.reads(subplan, round.id())) {
            return round.outer().shared(subplan);
        }
        Context context = context(subplan);
        List<Split> splits = shared.get(subplan.id());
        if (splits == null) {
            Schema schema = Schema.unnamed(subplan.types());
            splits = new ArrayList<>();
            Flow input = open(requireNonNull(subplans.get(subplan.id())), List.of());
            for (BatchBuffer buffer : context.drain(input, () -> new BatchBuffer(context, schema))) {
                splits.addAll(buffer.splits());
            }
            shared.put(subplan.id(), splits);
        }
        return splits;
    }

    private static MaterializedBatch values(Context context, PlanNode.Values values) {
        Schema schema = Schema.unnamed(values.types());
        Column[] columns = new Column[schema.size()];
        for (int i = 0; i < columns.length; i++) {
            ColumnBuilder builder = context.backend().builder(schema.type(i), context.owner());
            for (List<Expr> row : values.rows()) {
                builder.append(Constants.evaluate(row.get(i), context.bindings()));
            }
            columns[i] = builder.finish();
        }
        return MaterializedBatch.borrowing(schema, columns, values.rows().size());
    }
}
