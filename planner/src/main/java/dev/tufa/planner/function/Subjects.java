package dev.tufa.planner.function;

import dev.tufa.exec.plan.Function;
import dev.tufa.exec.type.Type;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlNode;

/** Keeps one value for a volatile operand that is written once but copied, as the subject of a CASE is to each WHEN. */
public final class Subjects {
    private static final AtomicLong NUMBERS = new AtomicLong();

    private Subjects() {}

    /** Returns a node whose copies in one expression all have the same value. */
    public static SqlNode once(SqlNode node) {
        if (!Operators.isVolatile(node)) {
            return node;
        }
        long number = NUMBERS.incrementAndGet();
        return new ScalarOperator("subject", operands -> subject(operands.get(0), number))
                .createCall(node.getParserPosition(), node);
    }

    /** Returns the operands, with a subject for each volatile one that a {@link Rule}'s result holds twice. */
    static List<RexNode> whereRepeated(List<RexNode> operands, RexNode result) {
        return operands.stream()
                .map(operand -> !RexUtil.isDeterministic(operand) && copies(operand, result) > 1
                        ? subject(operand, NUMBERS.incrementAndGet())
                        : operand)
                .toList();
    }

    @SuppressWarnings("ReferenceEquality") // Two calls that are only spelt alike have two values.
    private static int copies(RexNode operand, RexNode within) {
        if (within == operand) {
            return 1;
        }
        return within instanceof RexCall call
                ? call.operands.stream().mapToInt(part -> copies(operand, part)).sum()
                : 0;
    }

    private static RexNode subject(RexNode value, long number) {
        return Kernels.call(Function.SUBJECT, Casts.typeOf(value), value, Literals.of(number, Type.BIGINT));
    }
}
