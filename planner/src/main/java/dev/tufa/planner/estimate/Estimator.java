package dev.tufa.planner.estimate;

import dev.tufa.exec.pipeline.Checkpoint;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Generator;
import dev.tufa.planner.logical.Columns;
import dev.tufa.planner.logical.Ids;
import dev.tufa.planner.logical.Node;
import dev.tufa.planner.logical.Nodes;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/** Estimates the nodes of one query, each once. */
public final class Estimator {
    /** The rounds of a recursion, the rows of each, or the values of a generator, where nothing tells. */
    private static final double GUESSED_FAN_OUT = 10;

    private final Columns columns;
    private final IdentityHashMap<Node, Estimate> known = new IdentityHashMap<>();

    public Estimator(Columns columns) {
        this.columns = columns;
    }

    public Estimate of(Node node) {
        Estimate estimate = known.get(node);
        if (estimate == null) {
            estimate = derive(node);
            known.put(node, estimate);
        }
        return estimate;
    }

    private Estimate derive(Node node) {
        Checkpoint.check();
        if (node instanceof Node.Scan scan) {
            return TableStatistics.estimate(scan);
        } else if (node instanceof Node.Values values) {
            return new Estimate(
                    values.rows().size(),
                    0,
                    node.columns(),
                    id -> Spread.unknown(values.rows().size()));
        } else if (node instanceof Node.Shared reader) {
            Estimate body = of(reader.plan().body());
            return new Estimate(
                    body.rows(),
                    body.rows() * Costs.ROW,
                    node.columns(),
                    id -> body.spread(reader.sources().get(reader.ids().indexOf(id)))
                            .unfilterable());
        } else if (node instanceof Node.Join join) {
            return JoinEstimates.of(join, of(join.left()), of(join.right()));
        } else if (node instanceof Node.Gate gate) {
            return of(gate.input());
        } else if (node instanceof Node.Union union) {
            return union(union);
        } else if (node instanceof Node.Recursion recursion) {
            return unknown(node, union(recursion.rounds()).rows() * GUESSED_FAN_OUT);
        } else if (node instanceof Node.WorkingRows) {
            return unknown(node, GUESSED_FAN_OUT);
        }
        return unary((Node.Unary) node, of(node.inputs().get(0)));
    }

    private Estimate unary(Node.Unary node, Estimate input) {
        if (node instanceof Node.Filter filter) {
            double fraction = filter.input() instanceof Node.Scan scan
                    ? TableStatistics.selectivity(scan, filter.conjuncts(), input)
                    : Selectivity.of(filter.conjuncts(), input);
            double work = filter.input() instanceof Node.Scan ? input.work() * fraction : input.work();
            return filtered(input, filter.conjuncts(), fraction, work);
        } else if (node instanceof Node.Aggregate aggregate) {
            return aggregate(aggregate, input);
        } else if (node instanceof Node.Expand expand) {
            return expand(expand, input);
        } else if (node instanceof Node.Generate generate) {
            return resized(node, input, input.rows() * fanOut(generate));
        } else if (node instanceof Node.Sample sample && number(sample.percent()) >= 0) {
            return resized(node, input, input.rows() * number(sample.percent()) / 100);
        } else if (node instanceof Node.Compute compute) {
            return new Estimate(
                    input.rows(), input.work(), node.columns(), id -> input.spread(compute.inline(columns.ref(id))));
        }
        double rows = node instanceof Node.Limit limit
                        && limit.limit() instanceof Expr.Literal literal
                        && literal.value() instanceof Number most
                ? Math.min(input.rows(), most.doubleValue())
                : input.rows();
        return resized(node, input, rows);
    }

    private static Estimate unknown(Node node, double rows) {
        return new Estimate(rows, rows * Costs.ROW, node.columns(), id -> Spread.unknown(rows));
    }

    /** A series from literal numbers has a known length. */
    private double fanOut(Node.Generate generate) {
        List<Integer> arguments = generate.generators().get(0).arguments();
        if (generate.generators().get(0).operation() == Generator.Operation.ITEMS) {
            return arguments.size();
        }
        if (arguments.size() < 3
                || generate.generators().get(0).function() != null
                || !(generate.input() instanceof Node.Compute compute)) {
            return GUESSED_FAN_OUT;
        }
        List<Double> values = Nodes.map(arguments, id -> number(compute.inline(columns.ref(id))));
        double steps = (values.get(1) - values.get(0)) / values.get(2);
        return Double.isFinite(steps) ? steps + 1 : GUESSED_FAN_OUT;
    }

    private static double number(Expr expr) {
        return expr instanceof Expr.Literal literal && literal.value() instanceof Number number
                ? number.doubleValue()
                : Double.NaN;
    }

    private static Estimate resized(Node node, Estimate input, double rows) {
        return new Estimate(
                rows,
                input.work(),
                node.columns(),
                id -> input.columns().get(id) ? input.spread(id).unfilterable() : Spread.unknown(rows));
    }

    /** Estimates a filter by formulas alone. */
    public static Estimate filtered(Estimate input, List<Expr> conjuncts) {
        return conjuncts.isEmpty() ? input : filtered(input, conjuncts, Selectivity.of(conjuncts, input), input.work());
    }

    private static Estimate filtered(Estimate input, List<Expr> conjuncts, double fraction, double work) {
        return new Estimate(input.rows() * fraction, work, input.columns(), id -> {
            // Conjuncts on this column alone remove whole values; the others remove rows at random.
            BitSet column = Ids.setOf(List.of(id));
            List<Expr> own = Nodes.filter(conjuncts, conjunct -> Ids.readsOnly(conjunct, column));
            double values = own.size() == conjuncts.size() ? fraction : Math.max(fraction, Selectivity.of(own, input));
            Spread spread = input.spread(id);
            return spread.withCounts(spread.distinct() * values, spread.domain() * values)
                    .thinned(input.rows() * values, values > 0 ? fraction / values : 1);
        });
    }

    private Estimate aggregate(Node.Aggregate aggregate, Estimate input) {
        double groups = input.combinations(aggregate.keys());
        double possible = 1;
        double largestOrigin = 1;
        for (int key : aggregate.keys()) {
            possible *= input.spread(key).domain();
            largestOrigin = Math.max(largestOrigin, input.spread(key).origin().rows());
        }
        Spread.Origin origin = new Spread.Origin(Math.max(groups, Math.min(possible, largestOrigin)));
        double perRow = Costs.group(input, aggregate.keys(), columns)
                + aggregate.calls().size() * Costs.ROW;
        return new Estimate(groups, input.work() + input.rows() * perRow, aggregate.columns(), id -> {
            int call = aggregate.ids().indexOf(id);
            return (call < 0 ? input.spread(id) : result(aggregate.calls().get(call), input, groups))
                    .withOrigin(origin);
        });
    }

    private static Spread result(AggregateCall call, Estimate input, double groups) {
        double rowsPerGroup = input.rows() / groups;
        Spread spread = Spread.unknown(groups);
        if (call.function() == AggregateFunction.COUNT) {
            return spread.withRange(0, 2 * rowsPerGroup);
        }
        Spread argument = input.spread(call.arguments().get(0));
        return switch (call.function()) {
            case SUM -> spread.withRange(argument.min() * rowsPerGroup, argument.max() * rowsPerGroup);
            case MIN, MAX, ANY_VALUE -> argument.unfilterable();
            default -> spread;
        };
    }

    private static Estimate expand(Node.Expand expand, Estimate input) {
        return new Estimate(input.rows() * expand.copies().size(), input.work(), expand.columns(), id -> {
            int at = expand.ids().indexOf(id);
            for (List<Expr> copy : at < 0 ? List.<List<Expr>>of() : expand.copies()) {
                if (copy.get(at) instanceof Expr.ColumnRef source) {
                    return input.spread(source).unfilterable();
                }
            }
            return at < 0
                    ? input.spread(id).unfilterable()
                    : Spread.unknown(expand.copies().size());
        });
    }

    private Estimate union(Node.Union union) {
        List<Estimate> inputs = Nodes.map(union.inputs(), this::of);
        double rows = 0;
        double work = 0;
        for (Estimate input : inputs) {
            rows += input.rows();
            work += input.work();
        }
        Spread.Origin origin = new Spread.Origin(rows);
        return new Estimate(rows, work, union.columns(), id -> {
            int position = union.ids().indexOf(id);
            double distinct = 0;
            double domain = 0;
            for (int i = 0; i < inputs.size(); i++) {
                Spread spread = inputs.get(i).spread(union.sources().get(i).get(position));
                distinct += spread.distinct();
                domain = Math.max(domain, spread.domain());
            }
            return new Spread(Math.min(distinct, domain), domain, 0, Double.NaN, Double.NaN, false, true, origin);
        });
    }
}
