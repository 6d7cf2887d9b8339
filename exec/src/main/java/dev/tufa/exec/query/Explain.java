package dev.tufa.exec.query;

import com.google.common.collect.Lists;
import dev.tufa.exec.pipeline.Profile;
import dev.tufa.exec.plan.AggregateCall;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.Function;
import dev.tufa.exec.plan.JoinKey;
import dev.tufa.exec.plan.Plan;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.plan.SortKey;
import dev.tufa.exec.plan.WindowCall;
import dev.tufa.exec.registry.Registry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Prints a plan as an indented tree, one operator to a line. {@code $n} is column n of the operator's input. */
public final class Explain {
    private final Map<PlanNode, Profile> profiles;
    private final List<String> lines = new ArrayList<>();
    private final Set<Integer> printedSubplans = new HashSet<>();

    private Explain(Map<PlanNode, Profile> profiles) {
        this.profiles = profiles;
    }

    public static String of(Plan plan) {
        return of(plan, new IdentityHashMap<>());
    }

    static String of(Plan plan, Map<PlanNode, Profile> profiles) {
        Explain explain = new Explain(profiles);
        explain.print(plan.root(), "");
        return String.join("\n", explain.lines);
    }

    private void print(PlanNode node, String indent) {
        lines.add((indent + name(node) + " " + details(node)).stripTrailing() + measurements(node));
        if (!(node instanceof PlanNode.Shared shared) || printedSubplans.add(shared.id())) {
            node.inputs().forEach(input -> print(input, indent + "  "));
        }
    }

    static String name(PlanNode node) {
        if (node instanceof PlanNode.Join join) {
            return join.keys().isEmpty() ? "NestedLoopJoin" : "HashJoin";
        }
        boolean topN = node instanceof PlanNode.Limit limit && limit.input() instanceof PlanNode.Sort;
        return topN ? "TopN" : node.getClass().getSimpleName();
    }

    private static String details(PlanNode node) {
        if (node instanceof PlanNode.Scan scan) {
            return scan.table().name() + " "
                    + scan.table().schema().select(scan.columns()).names();
        } else if (node instanceof PlanNode.Values values) {
            return values.rows().size() + " rows";
        } else if (node instanceof PlanNode.Filter filter) {
            return text(filter.condition());
        } else if (node instanceof PlanNode.Project project) {
            return texts(project.expressions());
        } else if (node instanceof PlanNode.Expand expand) {
            return Lists.transform(expand.projections(), Explain::texts).toString();
        } else if (node instanceof PlanNode.Join join) {
            Expr residual = join.residual();
            return join.kind() + " " + Lists.transform(join.keys(), Explain::text)
                    + (residual == null ? "" : " where " + text(residual));
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return "by " + columns(aggregate.keys()) + " " + Lists.transform(aggregate.calls(), Explain::text);
        } else if (node instanceof PlanNode.PartialAggregate half) {
            return details(half.whole());
        } else if (node instanceof PlanNode.FinalAggregate half) {
            return "by " + columns(half.whole().keys());
        } else if (node instanceof PlanNode.Sort sort) {
            return Lists.transform(sort.keys(), Explain::text).toString();
        } else if (node instanceof PlanNode.Limit limit) {
            return "limit " + text(limit.limit()) + " offset " + text(limit.offset());
        } else if (node instanceof PlanNode.Window window) {
            return "partition " + columns(window.partitionKeys()) + " order "
                    + Lists.transform(window.orderKeys(), Explain::text) + " "
                    + Lists.transform(window.calls(), Explain::text);
        }
        return node instanceof PlanNode.Shared shared ? "#" + shared.id() : "";
    }

    /** Returns the names by which a plan shows columns. */
    public static List<String> columns(List<Integer> columns) {
        return Lists.transform(columns, column -> "$" + column);
    }

    private static String texts(List<Expr> expressions) {
        return Lists.transform(expressions, Explain::text).toString();
    }

    private static String text(JoinKey key) {
        return "left $" + key.left() + (key.nullsMatch() ? " not distinct from" : " =") + " right $" + key.right();
    }

    public static String text(SortKey key) {
        return "$" + key.column() + (key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : "");
    }

    private static String text(WindowCall call) {
        AggregateCall aggregate = call.aggregate();
        String function = aggregate != null
                ? text(aggregate)
                : call.operation() + "(" + String.join(", ", columns(call.arguments())) + ")";
        return call.ignoreNulls() ? function + " IGNORE NULLS" : function;
    }

    private static String text(AggregateCall call) {
        StringBuilder text = new StringBuilder(
                Objects.requireNonNullElse(call.name(), call.function().name())
                        + (call.distinct() ? "(DISTINCT " : "("));
        text.append(String.join(", ", columns(call.arguments())));
        if (call.fraction() != null) {
            text.append(", ").append(text(call.fraction()));
        }
        for (int i = 0; i < call.order().size(); i++) {
            text.append(i == 0 ? " ORDER BY " : ", ")
                    .append(text(call.orderOfColumns().get(i)));
        }
        return text + (call.filter() == AggregateCall.NO_FILTER ? ")" : ") FILTER $" + call.filter());
    }

    private static String text(Expr expr) {
        if (expr instanceof Expr.ColumnRef column) {
            return "$" + column.index();
        } else if (expr instanceof Expr.Parameter parameter) {
            return "?" + (parameter.index() + 1);
        } else if (expr instanceof Expr.Literal literal) {
            Object value = literal.value();
            return value instanceof String string
                    ? "'" + string.replace("'", "''") + "'"
                    : Objects.toString(value, "NULL");
        }
        Expr.Call call = (Expr.Call) expr;
        if (call.function() == Function.NAMED) {
            List<String> arguments = Lists.transform(Registry.arguments(call), Explain::text);
            return Registry.of(call).name() + "(" + String.join(", ", arguments) + ")";
        }
        boolean cast = call.function() == Function.CAST || call.function() == Function.ASSIGN;
        return call.function() + "(" + String.join(", ", Lists.transform(call.operands(), Explain::text))
                + (cast ? " AS " + call.type().sqlName() : "") + ")";
    }

    private String measurements(PlanNode node) {
        Profile profile = profiles.get(node);
        if (profile == null) {
            return "";
        }
        return (profile.shortCut() == null ? "" : " using " + profile.shortCut()) + "  (rows=" + profile.rows()
                + " time=" + millis(profile.nanos()) + " memory="
                + kilobytes(profile.peakBytes())
                + (profile.spilledBytes() == 0 ? "" : " spilled=" + kilobytes(profile.spilledBytes())) + ")";
    }

    public static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.2fms", nanos / 1e6);
    }

    public static String kilobytes(long bytes) {
        return (bytes + 1023) / 1024 + "KB";
    }
}
