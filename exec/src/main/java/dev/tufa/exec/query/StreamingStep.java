package dev.tufa.exec.query;

import dev.tufa.exec.expression.Effects;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.plan.JoinKind;
import dev.tufa.exec.plan.PlanNode;
import dev.tufa.exec.table.TableResolver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The step of a recursion in a form that only streams the rows of the round before. Its joins build their tables from
 * the other side, which is the same in every round, and so need to be built only once.
 *
 * @param addedRows about how many rows go into tables that the step as planned would not build
 */
record StreamingStep(PlanNode node, long addedRows) {
    /** Returns null if there is no such form. */
    static @Nullable StreamingStep of(PlanNode node, int id, TableResolver tables) {
        if (node instanceof PlanNode.WorkingRows) {
            return reads(node, id) ? new StreamingStep(node, 0) : null;
        } else if (node instanceof PlanNode.Join join) {
            return ofJoin(join, id, tables);
        }
        StreamingStep input = node instanceof PlanNode.Unary unary ? of(unary.input(), id, tables) : null;
        if (input == null) {
            return null;
        } else if (node instanceof PlanNode.Filter filter) {
            return input.below(new PlanNode.Filter(input.node, filter.condition()));
        } else if (node instanceof PlanNode.Project project) {
            return input.below(new PlanNode.Project(input.node, project.expressions()));
        }
        return null;
    }

    /** Whether it would show if a round ran twice, or without being asked for. */
    boolean isVolatile() {
        return isVolatile(node);
    }

    private static boolean isVolatile(PlanNode node) {
        boolean here = (node instanceof PlanNode.Filter filter && Effects.isVolatile(filter.condition()))
                || (node instanceof PlanNode.Project project
                        && project.expressions().stream().anyMatch(Effects::isVolatile))
                || (node instanceof PlanNode.Join join
                        && join.residual() != null
                        && Effects.isVolatile(join.residual()));
        // A join's right input is built once.
        return here || (!node.inputs().isEmpty() && isVolatile(node.inputs().get(0)));
    }

    private StreamingStep below(PlanNode parent) {
        return new StreamingStep(parent, addedRows);
    }

    private static @Nullable StreamingStep ofJoin(PlanNode.Join join, int id, TableResolver tables) {
        JoinKind kind = join.kind();
        if (isConstant(join.right(), id) && !kind.keepsUnmatchedRight() && kind != JoinKind.RIGHT_SEMI) {
            StreamingStep left = of(join.left(), id, tables);
            return left == null
                    ? null
                    : left.below(new PlanNode.Join(
                            kind, left.node, join.right(), join.keys(), join.residual(), join.outputs()));
        }
        long rows = Scans.storedRows(join.left(), tables, StreamingStep::isSafe);
        StreamingStep right = kind == JoinKind.INNER && rows >= 0 ? of(join.right(), id, tables) : null;
        return right == null
                ? null
                : new StreamingStep(join.swapped(JoinKind.INNER, right.node), right.addedRows + rows);
    }

    /** Whether a node has the same rows in every round. The planner shares any that has, unless it is cheap. */
    private static boolean isConstant(PlanNode node, int id) {
        if (node instanceof PlanNode.Filter filter) {
            return !Effects.isVolatile(filter.condition()) && isConstant(filter.input(), id);
        } else if (node instanceof PlanNode.Project project) {
            return project.expressions().stream().noneMatch(Effects::isVolatile) && isConstant(project.input(), id);
        } else if (node instanceof PlanNode.Values values) {
            return values.rows().stream().flatMap(List::stream).noneMatch(Effects::isVolatile);
        }
        return (node instanceof PlanNode.Shared || node.inputs().isEmpty()) && !reads(node, id);
    }

    /** Any other expression might fail for a row that the keys of a round would have ruled out. */
    private static boolean isSafe(Expr expr) {
        return !Effects.canFail(expr) && !Effects.isVolatile(expr);
    }

    /** Whether a node reads the round before. */
    static boolean reads(PlanNode node, int id) {
        return (node instanceof PlanNode.WorkingRows working && working.id() == id)
                || node.inputs().stream().anyMatch(input -> reads(input, id));
    }
}
