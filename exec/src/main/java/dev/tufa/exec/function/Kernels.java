package dev.tufa.exec.function;

import dev.tufa.exec.column.Coupons;
import dev.tufa.exec.column.Vector;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.error.TufaException;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.type.Type;
import java.util.concurrent.ThreadLocalRandom;

/** Finds the kernel for a call. */
public final class Kernels {
    private Kernels() {}

    /**
     * Returns a new kernel, which takes every operand evaluated on every row. IN is an {@link InList} instead, the
     * registry has the kernels of NAMED, and the functions that steer evaluation have none.
     */
    public static Kernel of(Expr.Call call) {
        Type type = call.type();
        return switch (call.function()) {
            case AND -> (in, count, out) -> Logic.combine(in, count, 0, out);
            case OR -> (in, count, out) -> Logic.combine(in, count, 1, out);
            case NOT -> Logic::not;
            case IS_NULL -> (in, count, out) -> Logic.testNull(in[0], count, 1, out);
            case IS_NOT_NULL -> (in, count, out) -> Logic.testNull(in[0], count, 0, out);
            case IS_TRUE -> Logic::isTrue;
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, NOT_DISTINCT ->
                new Comparison(call.function(), operandType(call, 0));
            case CASE -> (in, count, out) -> Blends.firstTrue(in, count, type, out);
            case COALESCE -> (in, count, out) -> Blends.firstNotNull(in, count, type, out);
            case GREATEST -> new Extreme(1, type);
            case LEAST -> new Extreme(-1, type);
            case CAST, ASSIGN -> Casts.of(call);
            case SATURATE -> new Saturation(call);
            case UNROUNDED -> (in, count, out) -> unrounded(in[0], in[1], type, out);
            case ROUND_TIME -> new WordKernel(call, WordFunction.ROUND_TIME);
            case ZONE_OFFSET -> IntervalKernels.zoneOffset(call);
            case CAST_IN_ZONE -> ZoneKernels.cast(call);
            case ADD_IN_ZONE -> ZoneKernels.add(call);
            case COUPON -> (in, count, out) -> Coupons.draw(in[0], out);
            case SINGLE_ROW -> (in, count, out) -> singleRow(in[0], in[1], type, out);
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, NEGATE, ABS, SIGN, ROUND, TRUNC, FLOOR, CEIL ->
                type.kind().isFloating() ? NumberKernels.floating(call) : NumberKernels.exact(call);
            case SQRT, POWER, EXP, LN, LOG10 -> NumberKernels.floating(call);
            case RANDOM -> (in, count, out) -> random(count, out);
            case LIKE -> new Like(false);
            case ILIKE -> new Like(true);
            case CONCAT -> (in, count, out) -> TextBuilder.concat(in, count, type, out);
            case UPPER -> CaseChange.UPPER;
            case LOWER -> CaseChange.LOWER;
            case REPLACE -> (in, count, out) -> TextBuilder.replace(in, count, type, out);
            case SUBSTRING -> new TextSlicer(type)::substring;
            case LEFT -> new TextSlicer(type)::left;
            case RIGHT -> new TextSlicer(type)::right;
            case TRIM -> new TextSlicer(type).trim(true, true);
            case LTRIM -> new TextSlicer(type).trim(true, false);
            case RTRIM -> new TextSlicer(type).trim(false, true);
            case LENGTH -> (in, count, out) -> TextSearch.length(in, count, type, out);
            case STRPOS -> (in, count, out) -> TextSearch.position(in, count, type, out);
            case STARTS_WITH -> TextSearch::startsWith;
            case EXTRACT -> TimeKernels.extract(call);
            case DATE_TRUNC -> TimeKernels.truncate(call);
            case IN, NULLIF, TENTATIVE, SUBJECT, NAMED, LOCAL_TIMESTAMP ->
                throw new IllegalArgumentException(call.function() + " has no kernel of its own");
        };
    }

    static Type operandType(Expr.Call call, int index) {
        return call.operands().get(index).type();
    }

    /** Makes NULL every row in which an operand is. */
    public static void addNulls(Vector[] in, Vector out) {
        for (Vector operand : in) {
            out.addNulls(operand);
        }
    }

    private static void singleRow(Vector value, Vector rowCount, Type type, Vector out) {
        long[] counts = rowCount.words();
        for (int i = 0; i < rowCount.count(); i++) {
            if (counts[i] > 1 && !rowCount.isNull(i)) {
                throw new TufaException(
                        SqlState.CARDINALITY_VIOLATION,
                        "more than one row returned by a subquery used as an expression; aggregate it or add LIMIT 1");
            }
        }
        Casts.relabel(value, type, out);
    }

    /** Returns the error for text that a column of VALUES or of a set operation would round. */
    public static TufaException tooManyPlaces(String text, Type column) {
        return new TufaException(
                SqlState.DATATYPE_MISMATCH,
                "%s has more places than the %s of the other rows; add a cast".formatted(text, column.sqlName()));
    }

    private static void unrounded(Vector kept, Vector value, Type type, Vector out) {
        for (int i = 0; i < kept.count(); i++) {
            if (kept.words()[i] == 0) {
                throw tooManyPlaces("a string parameter", type);
            }
        }
        Casts.relabel(value, type, out);
    }

    private static void random(int count, Vector out) {
        long[] words = out.resetWords(Type.DOUBLE, count);
        ThreadLocalRandom random = ThreadLocalRandom.current();
        for (int i = 0; i < count; i++) {
            words[i] = Double.doubleToRawLongBits(random.nextDouble());
        }
    }
}
