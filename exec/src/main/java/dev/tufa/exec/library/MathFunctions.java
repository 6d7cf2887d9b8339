package dev.tufa.exec.library;

import static dev.tufa.exec.type.Type.BOOLEAN;
import static dev.tufa.exec.type.Type.DOUBLE;

import dev.tufa.exec.error.SqlState;
import dev.tufa.exec.registry.Declaration;
import dev.tufa.exec.registry.Declarations;
import dev.tufa.exec.registry.FunctionSet;
import dev.tufa.exec.registry.Row;
import java.util.function.DoubleUnaryOperator;

/** Functions of floating-point numbers. */
public final class MathFunctions implements FunctionSet {
    /** Beyond this, a number's square swallows 1. */
    private static final double HUGE = 1 << 28;

    @Override
    public void declare(Declarations functions) {
        declareTrigonometry(functions);
        declareHyperbolic(functions);
        total(functions.named("cbrt"), Math::cbrt);
        total(functions.named("even"), x -> Math.copySign(2 * Math.ceil(Math.abs(x) / 2), x));
        functions.named("degrees").types(DOUBLE, DOUBLE).doubles(row -> finite(row, row.real(0) / (Math.PI / 180)));
        total(functions.named("radians"), x -> x * (Math.PI / 180));
        functions.named("log2").types(DOUBLE, DOUBLE).doubles(row -> logarithm(row, 2, row.real(0)));
        functions.named("log").types(DOUBLE, DOUBLE, DOUBLE).doubles(row -> logarithm(row, row.real(0), row.real(1)));
        functions
                .named("nextafter")
                .types(DOUBLE, DOUBLE, DOUBLE)
                .neverFails()
                .doubles(row -> Math.nextAfter(row.real(0), row.real(1)));
        functions.named("isnan").types(BOOLEAN, DOUBLE).neverFails().tests(row -> Double.isNaN(row.real(0)));
        functions.named("isinf").types(BOOLEAN, DOUBLE).neverFails().tests(row -> Double.isInfinite(row.real(0)));
        functions.named("isfinite").types(BOOLEAN, DOUBLE).neverFails().tests(row -> Double.isFinite(row.real(0)));
        functions
                .named("signbit")
                .types(BOOLEAN, DOUBLE)
                .neverFails()
                .tests(row -> row.word(0) < 0 && !Double.isNaN(row.real(0)));
    }

    private static void declareTrigonometry(Declarations functions) {
        partial(functions.named("sin"), Math::sin);
        partial(functions.named("cos"), Math::cos);
        partial(functions.named("tan"), Math::tan);
        partial(functions.named("cot"), x -> 1 / Math.tan(x));
        partial(functions.named("asin"), Math::asin);
        partial(functions.named("acos"), Math::acos);
        total(functions.named("atan"), Math::atan);
        functions
                .named("atan2")
                .types(DOUBLE, DOUBLE, DOUBLE)
                .neverFails()
                .doubles(row -> Math.atan2(row.real(0), row.real(1)));
        partial(functions.named("sind"), MathFunctions::sineOfDegrees);
        partial(functions.named("cosd"), MathFunctions::cosineOfDegrees);
        partial(functions.named("tand"), x -> sineOfDegrees(x) / cosineOfDegrees(x) + 0.0);
        partial(functions.named("cotd"), x -> cosineOfDegrees(x) / sineOfDegrees(x) + 0.0);
        partial(functions.named("asind"), x -> Math.abs(x) == 0.5 ? 60 * x : Math.toDegrees(Math.asin(x)));
        partial(functions.named("acosd"), x -> Math.abs(x) == 0.5 ? 90 - 60 * x : Math.toDegrees(Math.acos(x)));
        total(functions.named("atand"), x -> Math.toDegrees(Math.atan(x)));
        functions
                .named("atan2d")
                .types(DOUBLE, DOUBLE, DOUBLE)
                .neverFails()
                .doubles(row -> Math.toDegrees(Math.atan2(row.real(0), row.real(1))));
    }

    private static void declareHyperbolic(Declarations functions) {
        total(functions.named("sinh"), Math::sinh);
        total(functions.named("cosh"), Math::cosh);
        total(functions.named("tanh"), Math::tanh);
        total(functions.named("asinh"), x -> Math.copySign(inverseSinh(Math.abs(x)), x));
        partial(functions.named("acosh"), MathFunctions::inverseCosh);
        partial(functions.named("atanh"), x -> (Math.log1p(x) - Math.log1p(-x)) / 2);
    }

    /** Declares a function that is defined for every number. */
    private static void total(Declaration function, DoubleUnaryOperator code) {
        function.types(DOUBLE, DOUBLE).neverFails().doubles(row -> code.applyAsDouble(row.real(0)));
    }

    /** Declares a function whose code gives NaN outside its domain. */
    private static void partial(Declaration function, DoubleUnaryOperator code) {
        function.types(DOUBLE, DOUBLE).doubles(row -> {
            double result = code.applyAsDouble(row.real(0));
            if (Double.isNaN(result) && !Double.isNaN(row.real(0))) {
                throw row.error(SqlState.NUMERIC_OUT_OF_RANGE, "the function is not defined for this number");
            }
            return result;
        });
    }

    private static double finite(Row row, double result) {
        if (Double.isInfinite(result) && Double.isFinite(row.real(0))) {
            throw row.outOfRange();
        }
        return result;
    }

    private static double logarithm(Row row, double base, double x) {
        if (base <= 0 || x <= 0) {
            throw row.error(SqlState.INVALID_LOGARITHM_ARGUMENT, "a logarithm needs positive numbers");
        } else if (base == 1) {
            throw row.error(SqlState.DIVISION_BY_ZERO, "the base cannot be 1");
        }
        double result = Math.log(x) / Math.log(base);
        double whole = Math.rint(result);
        return Math.pow(base, whole) == x ? whole + 0.0 : result; // a power of the base has an exact logarithm
    }

    /** Reduces the angle before it is rounded to radians, so that multiples of 30 and 90 give exact results. */
    private static double sineOfDegrees(double degrees) {
        double turn = Math.abs(degrees) % 360;
        double half = turn > 180 ? turn - 180 : turn;
        double acute = Math.min(half, 180 - half);
        double sine = acute == 30 ? 0.5 : Math.sin(Math.toRadians(acute));
        return (turn > 180) == (degrees < 0) ? sine : -sine;
    }

    private static double cosineOfDegrees(double degrees) {
        double turn = Math.abs(degrees) % 360;
        return sineOfDegrees(90 - Math.min(turn, 360 - turn));
    }

    private static double inverseSinh(double x) {
        return x > HUGE ? Math.log(x) + Math.log(2) : Math.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
    }

    private static double inverseCosh(double x) {
        if (x < 1) {
            return Double.NaN;
        }
        return x > HUGE ? Math.log(x) + Math.log(2) : Math.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
    }
}
