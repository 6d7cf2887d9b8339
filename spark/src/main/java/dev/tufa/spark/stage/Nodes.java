package dev.tufa.spark.stage;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.AggregateFunction;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.Generator;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What cutting needs to know of each kind of operator. */
final class Nodes {
    private Nodes() {}

    static List<Integer> range(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    static PlanNode withInputs(PlanNode node, List<PlanNode> inputs) {
        if (node instanceof PlanNode.UnionAll union) {
            return new PlanNode.UnionAll(inputs, union.types());
        } else if (node instanceof PlanNode.Join join) {
            return new PlanNode.Join(
                    join.kind(), inputs.get(0), inputs.get(1), join.keys(), join.residual(), join.outputs());
        } else if (node instanceof PlanNode.Recursion recursion) {
            return new PlanNode.Recursion(recursion.id(), inputs.get(0), inputs.get(1), recursion.distinct());
        }
        return node instanceof PlanNode.Unary unary ? withInput(unary, inputs.get(0)) : node;
    }

    private static PlanNode withInput(PlanNode.Unary node, PlanNode input) {
        if (node instanceof PlanNode.Filter filter) {
            return new PlanNode.Filter(input, filter.condition());
        } else if (node instanceof PlanNode.Project project) {
            return new PlanNode.Project(input, project.expressions());
        } else if (node instanceof PlanNode.Expand expand) {
            return new PlanNode.Expand(input, expand.projections());
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return new PlanNode.Aggregate(input, aggregate.keys(), aggregate.calls());
        } else if (node instanceof PlanNode.PartialAggregate half) {
            return new PlanNode.PartialAggregate((PlanNode.Aggregate) withInput(half.whole(), input), half.types());
        } else if (node instanceof PlanNode.FinalAggregate half) {
            return new PlanNode.FinalAggregate(input, half.whole());
        } else if (node instanceof PlanNode.Sort sort) {
            return new PlanNode.Sort(input, sort.keys());
        } else if (node instanceof PlanNode.Limit limit) {
            return new PlanNode.Limit(input, limit.offset(), limit.limit());
        } else if (node instanceof PlanNode.Window window) {
            return new PlanNode.Window(input, window.partitionKeys(), window.orderKeys(), window.calls());
        } else if (node instanceof PlanNode.Generate generate) {
            return new PlanNode.Generate(input, generate.generators());
        } else if (node instanceof PlanNode.Sample sample) {
            return new PlanNode.Sample((PlanNode.Scan) input, sample.percent(), sample.seed());
        }
        return new PlanNode.Shared(((PlanNode.Shared) node).id(), input);
    }

    /** Returns the output in which an operator of one input passes a column on, or -1. */
    static int outputOf(PlanNode node, int column) {
        if (node instanceof PlanNode.Project project) {
            return project.expressions().stream()
                    .map(expr -> expr instanceof Expr.ColumnRef reference ? reference.index() : -1)
                    .toList()
                    .indexOf(column);
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return aggregate.keys().indexOf(column);
        } else if (node instanceof PlanNode.FinalAggregate half) {
            return half.whole().keys().indexOf(column);
        }
        boolean passes = node instanceof PlanNode.Filter
                || node instanceof PlanNode.Sort
                || node instanceof PlanNode.Window
                || node instanceof PlanNode.Generate;
        return passes ? column : -1;
    }

    /** Returns the input column by which an operator's rows can be dropped in place of an output, or -1. */
    static int inputOf(PlanNode node, int column) {
        if (node instanceof PlanNode.Project project) {
            return project.expressions().get(column) instanceof Expr.ColumnRef reference ? reference.index() : -1;
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return column < aggregate.keys().size() ? aggregate.keys().get(column) : -1;
        } else if (node instanceof PlanNode.Window window) {
            return window.partitionKeys().contains(column) ? column : -1;
        }
        return node instanceof PlanNode.Filter ? column : -1;
    }

    /** Returns a filter of the conjuncts before the first that needs the driver. */
    static PlanNode partForTasks(PlanNode.Filter filter) {
        List<Expr> all = filter.condition() instanceof Expr.Call call && call.function() == Function.AND
                ? call.operands()
                : List.of();
        Expr condition = all.stream()
                .takeWhile(conjunct -> !needsDriver(conjunct))
                .reduce((left, right) -> Expr.Call.of(Function.AND, Type.BOOLEAN, left, right))
                .orElse(Expr.Literal.TRUE);
        return new PlanNode.Filter(filter.input(), condition);
    }

    /**
     * Whether an operator cannot run in tasks. The application's functions exist only in the driver, and a volatile one
     * would give other rows in a task that runs again.
     */
    static boolean needsDriver(PlanNode node) {
        if (node instanceof PlanNode.Generate generate) {
            return generate.generators().stream().anyMatch(each -> each.operation() == Generator.Operation.USER);
        }
        return node instanceof PlanNode.Values
                || node instanceof PlanNode.Recursion
                || aggregates(node).anyMatch(call -> call.function() == AggregateFunction.USER)
                || Stream.concat(expressions(node), aggregates(node).map(AggregateCall::fraction))
                        .anyMatch(expr -> expr != null && needsDriver(expr));
    }

    private static boolean needsDriver(Expr expr) {
        return Effects.isVolatile(expr) || Effects.callsApplication(expr);
    }

    private static Stream<AggregateCall> aggregates(PlanNode node) {
        if (node instanceof PlanNode.Window window) {
            return window.calls().stream().flatMap(call -> Stream.ofNullable(call.aggregate()));
        }
        return node instanceof PlanNode.Aggregate aggregate ? aggregate.calls().stream() : Stream.empty();
    }

    private static Stream<Expr> expressions(PlanNode node) {
        if (node instanceof PlanNode.Filter filter) {
            return Stream.of(filter.condition());
        } else if (node instanceof PlanNode.Project project) {
            return project.expressions().stream();
        } else if (node instanceof PlanNode.Expand expand) {
            return expand.projections().stream().flatMap(List::stream);
        } else if (node instanceof PlanNode.Window window) {
            return window.calls().stream()
                    .flatMap(
                            call -> Stream.of(call.frame().start(), call.frame().end()))
                    .flatMap(bound -> Stream.ofNullable(bound.offset()));
        }
        return node instanceof PlanNode.Join join ? Stream.ofNullable(join.residual()) : Stream.empty();
    }
}
