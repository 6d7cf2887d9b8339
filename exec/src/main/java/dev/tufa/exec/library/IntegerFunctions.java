package dev.tufa.exec.library;

import static dev.tufa.exec.type.Type.BIGINT;
import static dev.tufa.exec.type.Type.DOUBLE;
import static dev.tufa.exec.type.Type.INTEGER;
import static dev.tufa.exec.type.Type.SMALLINT;

import com.google.common.math.BigIntegerMath;
import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.plan.Expr;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Row;
import dev.tufa.exec.registry.Signature;
import dev.tufa.exec.type.Kind;
import dev.tufa.exec.type.Type;
import dev.tufa.exec.value.Ranges;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Functions of whole numbers and their bits. */
public final class IntegerFunctions implements FunctionSet {
    private static final Type WHOLE = Type.decimal(Type.MAX_PRECISION, 0);

    /** The factorial of the next number has 39 digits. */
    private static final int MAX_FACTORIAL = 33;

    @Override
    public void declare(Declarations functions) {
        for (Type type : List.of(INTEGER, BIGINT, SMALLINT, Type.TINYINT)) {
            declareBits(functions, type);
        }
        for (Type type : List.of(INTEGER, BIGINT)) {
            functions
                    .named("gcd", "greatest_common_divisor")
                    .types(type, type, type)
                    .words(row -> Math.absExact(divisor(row.word(0), row.word(1))));
            functions
                    .named("lcm", "least_common_multiple")
                    .types(type, type, type)
                    .words(IntegerFunctions::multiple);
            functions.named("random").types(type, type, type).isVolatile().words(IntegerFunctions::random);
        }
        functions.named("factorial").types(WHOLE, BIGINT).values(IntegerFunctions::factorial);
        functions
                .named("div")
                .generic("DECIMAL, DECIMAL", arguments -> exact(arguments, 2, WHOLE))
                .values(IntegerFunctions::quotient);
        functions
                .named("width_bucket")
                .generic("NUMBER, NUMBER, NUMBER, INTEGER", IntegerFunctions::bucketTypes)
                .words(IntegerFunctions::bucket);
    }

    private static void declareBits(Declarations functions, Type type) {
        int width = Long.SIZE + 1 - Long.numberOfLeadingZeros(Ranges.max(type));
        functions.named("&").types(type, type, type).neverFails().kernel(call -> BitKernels.and(type));
        functions.named("|").types(type, type, type).neverFails().kernel(call -> BitKernels.or(type));
        functions.named("#", "xor").types(type, type, type).neverFails().kernel(call -> BitKernels.xor(type));
        functions.named("~").types(type, type).neverFails().kernel(call -> BitKernels.not(type));
        functions.named("<<").types(type, type, INTEGER).neverFails().kernel(call -> BitKernels.left(type, width));
        functions.named(">>").types(type, type, INTEGER).neverFails().kernel(call -> BitKernels.right(type, width));
        functions
                .named("bit_count")
                .types(INTEGER, type)
                .neverFails()
                .words(row -> Long.bitCount(row.word(0) << (Long.SIZE - width)));
    }

    /** Returns the greatest common divisor or its negation, which unlike Guava's takes the lowest BIGINT too. */
    private static long divisor(long left, long right) {
        return right == 0 ? left : divisor(right, left % right);
    }

    private static long multiple(Row row) {
        long left = row.word(0);
        long right = row.word(1);
        return left == 0 || right == 0 ? 0 : Math.absExact(Math.multiplyExact(left / divisor(left, right), right));
    }

    private static long random(Row row) {
        long low = row.word(0);
        long high = row.word(1);
        if (low > high) {
            throw row.error(SqlState.INVALID_PARAMETER_VALUE, "give the lower bound first");
        }
        ThreadLocalRandom random = ThreadLocalRandom.current();
        if (high < Long.MAX_VALUE) {
            return random.nextLong(low, high + 1);
        }
        return low == Long.MIN_VALUE ? random.nextLong() : random.nextLong(low - 1, high) + 1;
    }

    private static BigDecimal factorial(Row row) {
        if (row.word(0) < 0 || row.word(0) > MAX_FACTORIAL) {
            throw row.error(SqlState.NUMERIC_OUT_OF_RANGE, "the number must be from 0 to " + MAX_FACTORIAL);
        }
        return new BigDecimal(BigIntegerMath.factorial((int) row.word(0)));
    }

    /** Takes so many integers or decimals as they are. */
    private static @Nullable Signature exact(List<Expr> arguments, int count, Type result) {
        List<Type> types = new ArrayList<>();
        for (Expr argument : arguments) {
            Kind kind = argument.type().kind();
            if (kind.isInteger() || kind == Kind.DECIMAL) {
                types.add(argument.type());
            } else if (argument instanceof Expr.Literal literal && literal.value() == null) {
                types.add(BIGINT);
            }
        }
        return types.size() == count && arguments.size() == count ? new Signature(types, result) : null;
    }

    private static BigDecimal decimal(Row row, int index) {
        Type type = row.call().argumentType(index);
        if (type.kind().isFloating()) {
            return BigDecimal.valueOf(Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, row.real(index))));
        }
        return row.decimal(index);
    }

    private static BigDecimal quotient(Row row) {
        if (decimal(row, 1).signum() == 0) {
            throw row.error(SqlState.DIVISION_BY_ZERO, "division by zero");
        }
        return decimal(row, 0).divide(decimal(row, 1), 0, RoundingMode.DOWN);
    }

    private static @Nullable Signature bucketTypes(List<Expr> arguments) {
        if (arguments.size() != 4 || exact(arguments.subList(3, 4), 1, INTEGER) == null) {
            return null;
        }
        List<Type> types = new ArrayList<>();
        for (Expr bound : arguments.subList(0, 3)) {
            if (!bound.type().kind().isNumeric() && !(bound instanceof Expr.Literal)) {
                return null;
            }
            types.add(bound.type().kind().isNumeric() ? bound.type() : DOUBLE);
        }
        types.add(INTEGER);
        return new Signature(types, INTEGER);
    }

    /** Works in decimal, so that a value on the edge of a bucket is never rounded out of it. */
    private static long bucket(Row row) {
        long count = row.word(3);
        boolean finite = true;
        for (int i = 0; i < 3; i++) {
            boolean floating = row.call().argumentType(i).kind().isFloating();
            finite &= !floating || Double.isFinite(row.real(i)) || (i == 0 && !Double.isNaN(row.real(i)));
        }
        BigDecimal range = finite ? decimal(row, 2).subtract(decimal(row, 1)) : BigDecimal.ZERO;
        if (count <= 0 || range.signum() == 0) {
            throw row.error(
                    SqlState.INVALID_WIDTH_BUCKET_ARGUMENT,
                    "give a number, two different finite bounds and a positive count");
        }
        BigDecimal offset = decimal(row, 0).subtract(decimal(row, 1));
        BigDecimal index = offset.multiply(BigDecimal.valueOf(count)).divide(range, 0, RoundingMode.FLOOR);
        return index.signum() < 0 ? 0 : index.min(BigDecimal.valueOf(count)).longValue() + 1;
    }
}
